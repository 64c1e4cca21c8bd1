#include "views/traffic/traffic_card.h"

#include "model/kubernetes/traffic/traffic_log.h"
#include "views/common/boxes.h"
#include "views/common/text.h"
#include "views/common/time_axis.h"

#include <algorithm>

namespace rollscope::views {

TrafficCard layOutTrafficCard(const QRectF& card, bool hasGuardStrip, bool hasTraffic)
{
    TrafficCard parts{card};
    QRectF rest = inset(card, card.width() < 480 ? 14 : cardPadding, 0).adjusted(0, 9, 0, -4);
    const bool isSideBySide = card.width() > card.height() * 1.9;
    QRectF head = isSideBySide ? cutLeft(rest, rest.width() * 0.42) : rest;
    const bool isSlim = card.width() < 270;
    parts.title = cutTop(head, isSlim && hasTraffic ? 58 : 30);
    parts.levels = cutTop(head, isSideBySide && head.height() > 360 ? 64 : 34);
    cutTop(head, 3);
    if (isSideBySide) {
        parts.flow = head.adjusted(0, 0, 0, -12);
        cutLeft(rest, cardPadding);
    } else {
        if (head.height() >= 250 && !isSlim) {
            parts.flow =
                cutTop(head, std::clamp(head.height() * (hasTraffic ? 0.36 : 0.43), 112.0, 220.0));
        }
        rest = head;
    }
    cutBottom(rest, tickLabelHeight);
    if (hasGuardStrip) {
        parts.guards = cutTop(rest, 24).adjusted(0, 6, 0, 0);
    }
    if (!hasTraffic) {
        parts.notice = cutTop(rest, card.width() < 330 ? 100 : 82);
    }
    parts.plots = rest.height() >= 56 ? rest : QRectF();
    return parts;
}

RequestSummary requestSummaryAt(const Trace& trace, Time time)
{
    if (!trace.traffic()) {
        return {};
    }
    const RequestTotals totals = trace.traffic()->markAt(time).totals;
    RequestSummary tally{{"No failed requests", "No failures", "0 failed"}, Tone::Good};
    tally.tip =
        QString("%1 arrived = %2 completed + %3 failed + %4 cut + %5 unfinished\n%6 retries")
            .arg(totals.arrived)
            .arg(totals.completed)
            .arg(totals.failed)
            .arg(totals.cut)
            .arg(totals.unfinished)
            .arg(totals.retries);
    QStringList parts;
    for (const auto& [count, word] :
         {std::pair{totals.failed, "failed"}, {totals.cut, "cut"}, {totals.retries, "retried"}}) {
        if (count > 0) {
            parts << QString("%1 %2").arg(count).arg(word);
        }
    }
    if (!parts.empty()) {
        const bool isHarm = totals.harmed() > 0;
        tally.tone = isHarm ? Tone::Harm : Tone::Plain;
        tally.wordings = {parts.join(" · "),
                          isHarm ? QString("%1 lost").arg(totals.harmed()) : parts.first()};
    }
    return tally;
}

void drawTrafficTitle(const Canvas& canvas, const QRectF& area, const QString& name,
                      const RequestSummary& tally)
{
    QRectF rest = area;
    if (!tally.wordings.empty()) {
        // In a narrow card, the summary gets its own line.
        const bool isBelow = area.height() > 2 * pillHeight;
        const double room =
            area.width() - (isBelow ? 0 : textWidth(name, textFont(17, QFont::Bold)) + 10);
        const auto fits = std::ranges::find_if(
            tally.wordings, [&](const QString& text) { return pillWidth(text) <= room; });
        const QString& text = fits == tally.wordings.end() ? tally.wordings.last() : *fits;
        QRectF pill = isBelow ? cutBottom(rest, pillHeight + 2) : cutRight(rest, pillWidth(text));
        pill.setWidth(pillWidth(text));
        drawPill(canvas, centred(pill, pill.width(), pillHeight), text, tally.tone);
        cutRight(rest, 8);
    }
    drawTitle(canvas, rest, name);
}

void drawLevels(const Canvas& canvas, const QRectF& area, const ServicePodCounts& level)
{
    const Theme& theme = canvas.theme;
    const bool isHarm = level.serving < level.ready || (level.serving == 0 && level.desired > 0);
    const double size = std::min({area.height() * 0.72, area.width() / 13, 40.0});
    const QFont wordFont = textFont(std::max(size * 0.45, area.width() < 240 ? 11.0 : 13.0));
    // Each number has the same room, whatever the length of its word.
    const double forNumber = (area.width() - textWidth("desiredreadyserving", wordFont)) / 3;
    QRectF rest = area;
    const auto figure = [&](int number, const QString& word, bool isHarmed) {
        QRectF box = cutLeft(rest, std::min(forNumber + textWidth(word, wordFont), size * 5.6));
        const QColor colour = isHarmed ? theme.harm : theme.ink;
        const QRectF digits = box.adjusted(0, 0, -textWidth(word, wordFont) - 9, 0);
        cutLeft(box, 5 + drawFitted(canvas, digits, QString::number(number),
                                    {textFont(size, QFont::Bold), colour}, 11));
        box.translate(0, size * 0.16);
        cutLeft(box,
                4 + drawText(canvas, box, word, {wordFont, isHarmed ? theme.harm : theme.dim}));
        // Only the last figure can be red, so in a narrow card its icon may extend into the margin.
        if (isHarmed) {
            drawIcon(canvas, {box.left(), box.center().y() - 7, 14, 14}, Icon::Warning, theme.harm);
        }
    };
    figure(level.desired, "desired", false);
    figure(level.ready, "ready", false);
    figure(level.serving, "serving", isHarm);
}

QString describeLevels(const ServicePodCounts& level)
{
    return QString("%1 desired: what the Deployments ask for\n"
                   "%2 ready: Pods whose probes pass\n"
                   "%3 serving: Ready Pods that can answer a request")
        .arg(level.desired)
        .arg(level.ready)
        .arg(level.serving);
}

} // namespace rollscope::views
