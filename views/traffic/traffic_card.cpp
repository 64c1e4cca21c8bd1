#include "views/traffic/traffic_card.h"

#include "model/kubernetes/traffic/traffic_log.h"
#include "views/common/boxes.h"
#include "views/common/text.h"
#include "views/common/time_axis.h"

#include <algorithm>

namespace rollscope::views {

TrafficCard layOutTrafficCard(const QRectF& card, const TrafficParts& wanted)
{
    TrafficCard parts{card};
    QRectF rest = inset(card, card.width() < 480 ? 14 : cardPadding, 0).adjusted(0, 9, 0, -4);
    const bool isWide = card.width() > card.height() * 1.9 && card.width() >= 900;
    const bool hasFlow =
        wanted.flow.value_or(isWide || (card.width() >= 440 && card.height() >= 460));
    const bool isSideBySide = isWide && hasFlow && wanted.plots;
    QRectF head = isSideBySide ? cutLeft(rest, rest.width() * 0.46) : rest;
    parts.title = cutTop(head, card.width() < 380 && wanted.hasTraffic ? 60 : 32);
    parts.levels = cutTop(head, isSideBySide && head.height() > 360 ? 64 : 34);
    cutTop(head, 3);
    if (!wanted.plots) {
        parts.flow = head.adjusted(0, 0, 0, -12);
        return parts;
    }
    if (isSideBySide) {
        parts.flow = head.adjusted(0, 0, 0, -12);
        cutLeft(rest, cardPadding);
    } else {
        parts.flow = cutTop(head, hasFlow ? std::clamp(head.height() * 0.44, 140.0, 240.0) : 0);
        rest = head;
    }
    cutBottom(rest, tickLabelHeight);
    if (wanted.guards) {
        parts.guards = cutTop(rest, 28).adjusted(0, 6, 0, 0);
    }
    if (!wanted.hasTraffic) {
        parts.notice = cutTop(rest, card.width() < 400 ? 104 : 82);
    }
    parts.plots = rest.height() >= 76 ? rest : QRectF();
    return parts;
}

RequestSummary requestSummaryAt(const Trace& trace, Time time)
{
    if (!trace.traffic()) {
        return {};
    }
    const RequestTotals totals = trace.traffic()->sampleAt(time).totals;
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
    if (area.height() > 2 * pillHeight) {
        // In a narrow card, the summary gets its own line.
        QRectF below = cutBottom(rest, pillHeight + 2);
        drawPillAtRight(canvas, below, tally.wordings, tally.tone, area.width());
    } else {
        drawPillAtRight(canvas, rest, tally.wordings, tally.tone,
                        area.width() - textWidth(name, textFont(18, QFont::Bold)) - 10);
    }
    drawTitle(canvas, rest, name);
}

void drawPodCounts(const Canvas& canvas, const QRectF& area, const ServicePodCounts& level,
                   bool knowsAnswers)
{
    const Theme& theme = canvas.theme;
    const bool isHarm = level.serving < level.ready || (level.serving == 0 && level.desired > 0);
    const double size = std::clamp(std::min(area.height() * 0.72, area.width() / 13), 16.0, 40.0);
    const QFont wordFont = textFont(std::max(size * 0.45, 16.0));
    // Each number has the same room, whatever the length of its word.
    const bool hasDesired = area.width() >= 260;
    const double forNumber = hasDesired
                                 ? (area.width() - textWidth("desiredreadyserving", wordFont)) / 3
                                 : (area.width() - textWidth("readyserving", wordFont)) / 2;
    QRectF rest = area;
    const auto figure = [&](int number, const QString& word, bool isHarmed) {
        QRectF box = cutLeft(rest, std::min(forNumber + textWidth(word, wordFont), size * 3 + 70));
        const QColor colour = isHarmed ? theme.harm : theme.ink;
        const QRectF digits = box.adjusted(0, 0, -textWidth(word, wordFont) - 9, 0);
        cutLeft(box, 5 + drawFitted(canvas, digits, QString::number(number),
                                    {textFont(size, QFont::Bold), colour}));
        box.translate(0, size * 0.16);
        cutLeft(box,
                4 + drawText(canvas, box, word, {wordFont, isHarmed ? theme.harm : theme.dim}));
        // Only the last figure can be red, so in a narrow card its icon may extend into the margin.
        if (isHarmed) {
            drawIcon(canvas, {box.left(), box.center().y() - 7, 14, 14}, Icon::Warning, theme.harm);
        }
    };
    if (hasDesired) {
        figure(level.desired, "desired", false);
    }
    figure(level.ready, "ready", false);
    if (knowsAnswers) {
        figure(level.serving, "serving", isHarm);
    }
}

QString describePodCounts(const ServicePodCounts& level)
{
    return QString("%1 desired: what the workloads ask for\n"
                   "%2 ready: Pods whose probes pass\n"
                   "%3 serving: Ready Pods that can answer a request")
        .arg(level.desired)
        .arg(level.ready)
        .arg(level.serving);
}

} // namespace rollscope::views
