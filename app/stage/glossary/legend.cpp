#include "app/stage/glossary/legend.h"

#include "app/common/widgets/view_list.h"
#include "views/cluster/picture_paint.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/shapes.h"

#include <QStringList>

#include <algorithm>

namespace rollscope::app {

namespace {

using LegendSample = decltype(LegendEntry::drawSample);

LegendSample podSample(const PodStyle& style, const QString& status,
                       std::optional<double> progress = {}, std::optional<Ring> ring = {})
{
    const PodLook look{.style = style,
                       .version = style.hue < 0 ? "Pod" : QString("v%1").arg(style.hue + 1),
                       .name = style.hue < 0 ? "batch" : "tp8vd",
                       .status = {status},
                       .progress = progress};
    return [look, ring](const Canvas& canvas, const QRectF& box) {
        drawPod(canvas, box, look);
        if (ring) {
            drawRing(canvas, box, podRadius(box), *ring);
        }
    };
}

/// Side by side on one bar.
LegendSample barSample(const std::vector<PodStyle>& styles)
{
    return [styles](const Canvas& canvas, const QRectF& box) {
        QRectF rest = centred(box, box.width(), 20);
        for (const PodStyle& style : styles) {
            const double width = box.width() / static_cast<double>(styles.size());
            drawPodBar(canvas, inset(cutLeft(rest, width), 1, 0), style);
        }
    };
}

/// Adds vertical lines at these fractions of the width.
LegendSample withVerticalLines(const LegendSample& under, const std::vector<double>& shares)
{
    return [under, shares](const Canvas& canvas, const QRectF& box) {
        under(canvas, box);
        for (const double share : shares) {
            const double x = box.left() + box.width() * share;
            drawLine(canvas, {x, box.top() + 12, x, box.bottom() - 12}, canvas.theme.ink, 2);
        }
    };
}

LegendSample pillSample(const QString& text, Tone tone)
{
    return [text, tone](const Canvas& canvas, const QRectF& box) {
        drawPill(canvas, centred(box, pillWidth(text), pillHeight), text, tone);
    };
}

LegendSample iconSample(Icon icon, Tone tone)
{
    return [icon, tone](const Canvas& canvas, const QRectF& box) {
        drawIcon(canvas, centred(box, 24, 24), icon, colourOf(canvas.theme, tone));
    };
}

LegendSample arrowSample(Tone tone)
{
    return [tone](const Canvas& canvas, const QRectF& box) {
        const double y = box.center().y();
        const QColor colour = colourOf(canvas.theme, tone);
        drawLine(canvas, {box.left() + 8, y, box.right() - 16, y}, colour, 2);
        drawArrowHead(canvas, {box.left(), y, box.right() - 8, y}, 11, colour);
    };
}

LegendSample wireSample(PictureLine::End end)
{
    return [end](const Canvas& canvas, const QRectF& box) {
        const bool fails = end == PictureLine::End::Cross;
        QRectF rest = inset(box, 24, 4);
        drawPodBar(canvas, cutTop(rest, 20), {0, PodFill::Ready, fails});
        paintPictureLine(canvas, {.path = {{QPointF(rest.center().x(), rest.top()),
                                            QPointF(rest.center().x(), rest.bottom())}},
                                  .colour = fails ? canvas.theme.harm : canvas.theme.hue(0),
                                  .width = 3,
                                  .end = end,
                                  .isDashed = end == PictureLine::End::Plain});
    };
}

LegendSample panelSample(const QString& text)
{
    return [text](const Canvas& canvas, const QRectF& box) {
        drawPanel(canvas, inset(box, 0, 12));
        drawText(canvas, box, text,
                 {textFont(14, QFont::DemiBold), canvas.theme.hue(0), Qt::AlignHCenter});
    };
}

void drawOutageSample(const Canvas& canvas, const QRectF& box)
{
    QRectF band = inset(box, 20, 4);
    fillRounded(canvas, band, 4, canvas.theme.tint(canvas.theme.harm, 0.17));
    const QRectF tag = cutTop(band, 16);
    fillRounded(canvas, tag, 4, canvas.theme.harm);
    drawText(canvas, tag, "down",
             {textFont(12, QFont::DemiBold), canvas.theme.onAccent, Qt::AlignHCenter});
}

void drawLostRequestsSample(const Canvas& canvas, const QRectF& box)
{
    const QColor harm = canvas.theme.harm;
    QRectF cut = inset(box, 8, 18);
    fillRounded(canvas, cutLeft(cut, cut.width() / 2).adjusted(0, 0, -4, 0), 2, harm);
    fillRounded(canvas, cut, 2, canvas.theme.tint(harm, 0.25));
    drawHatching(canvas, cut, 2, harm);
}

void drawCapacitySample(const Canvas& canvas, const QRectF& box)
{
    QRectF rest = inset(box, 0, 6);
    drawPodBar(canvas, inset(cutTop(rest, 14), 30, 0), {1, PodFill::Unbound});
    drawPodBar(canvas, rest.adjusted(0, 2, 0, 0), {0});
    drawLine(canvas, {rest.topLeft(), rest.topRight()}, canvas.theme.ink, 2);
}

LegendColumn fillsColumn()
{
    return {
        "Fill is state",
        {{"Dashed", "Pending: it has no node yet.", podSample({0, PodFill::Unbound}, "Pending")},
         {"Pale", "Starting: on a node, but not Ready.",
          podSample({0, PodFill::Starting}, "Starting", 0.6)},
         {"Solid foot", "Ready, and waiting for minReadySeconds.",
          podSample({0, PodFill::NotYetAvailable}, "Not available", 0.3)},
         {"Solid", "Ready and available.", podSample({0}, "Ready")},
         {"Hatched", "Terminating: on its node until it exits.",
          podSample({0, PodFill::Terminating}, "Terminating", 0.4)}}};
}

LegendColumn coloursColumn()
{
    return {"Colour is template",
            {{"New colour", "Another template, and so another revision.", podSample({1}, "Ready")},
             {"Grey", "A Pod that no workload owns.", podSample({}, "Ready")},
             {"Red is failure", "It is failing, or it is Ready and cannot serve.",
              podSample({1, PodFill::Starting, true}, "Crashing")},
             {"Ring", "What this step is about.", podSample({1}, "Ready", {}, Ring::StepHighlight)},
             {"Halo", "What you selected. The inspector shows details.",
              podSample({1}, "Ready", {}, Ring::Selection)}}};
}

std::vector<LegendEntry> marksOf(ViewKind view)
{
    const PodStyle starting{1, PodFill::Starting};
    const PodStyle waiting{1, PodFill::Unbound};
    const PodStyle terminating{0, PodFill::Terminating};
    const LegendEntry playhead{"Playhead", "Now. What is still to come is faded.",
                               withVerticalLines(barSample({{0}}), {0.6})};
    switch (view) {
    case ViewKind::Cluster:
        return {
            {"Arrow", "Who acts in this step, and what it changes.", arrowSample(Tone::Accent)},
            {"Wire", "The Service sends requests to this Pod.",
             wireSample(PictureLine::End::Request)},
            {"Red wire", "It sends requests, and they fail.", wireSample(PictureLine::End::Cross)},
            {"Dashed wire", "A load balancer is still registering the Pod.",
             wireSample(PictureLine::End::Plain)},
            {"Bounds", "Min available, max Pods. Drag them, or a dotted number.",
             withVerticalLines(barSample({{0}, {0}, {0}, starting}), {0.75, 1})},
            {"Bar in a node", "What its Pods request, then the new Pod.",
             barSample({{}, {}, waiting})}};
    case ViewKind::Pods:
        return {
            {"Count", "Pods that serve now, of those desired.", pillSample("4 of 4", Tone::Good)},
            {"Stack", "With many Pods: how many are in each state.", barSample({{0}, {1}})},
            {"Bar", "One Pod's life, from left to right.",
             barSample({{0, PodFill::Starting}, {0}, terminating})},
            playhead,
            {"Red band", "Downtime: no request can be answered.", drawOutageSample}};
    case ViewKind::Scheduler:
        return {
            {"Gauge", "What a node's Pods request, then the new Pod.",
             barSample({{}, {0}, waiting})},
            {"Tick", "The node passed every filter.", iconSample(Icon::Tick, Tone::Good)},
            {"Cross", "Filtered out, by the first rule that it fails.",
             iconSample(Icon::Cross, Tone::Harm)},
            {"Scores", "A block for each rule. The highest total wins.", panelSample("72 + 93")},
            {"Warning", "No node fits, so the Pod stays Pending.",
             iconSample(Icon::Warning, Tone::Harm)}};
    case ViewKind::Capacity:
        return {{"Level line", "What the cluster has. Demand above it waits.", drawCapacitySample},
                {"Lane", "One GPU or slot, and who holds it over time.",
                 barSample({{0}, terminating, starting, {1}})},
                playhead,
                {"Budget", "Whether the rollout has all the room it needs.",
                 pillSample("fits", Tone::Good)},
                {"What if", "The same rollout, run with other bounds.", panelSample("900 s")}};
    case ViewKind::Traffic:
        return {{"Arrow", "The Service sends requests to this Pod.", arrowSample(Tone::Accent)},
                {"Cross", "Requests that go this way fail.", iconSample(Icon::Cross, Tone::Harm)},
                {"Chart", "Requests, coloured by the serving version.", barSample({{0}, {1}})},
                {"Red in a chart", "Solid: failed. Hatched: cut as a container exited.",
                 drawLostRequestsSample},
                playhead};
    case ViewKind::History: break;
    }
    return {{"Card", "A revision. An empty one is kept for undo.", panelSample("Revision 1")},
            {"Two numbers", "It was used again, and so renumbered.", panelSample("2 → 4")},
            {"Grey arrow", "The command that made the next template.", arrowSample(Tone::Plain)},
            {"Blue arrow", "A return to an earlier template.", arrowSample(Tone::Accent)},
            {"Cross", "An undo with no revision to use.", iconSample(Icon::Cross, Tone::Harm)}};
}

} // namespace

std::vector<LegendColumn> legendFor(ViewKind view)
{
    return {fillsColumn(),
            coloursColumn(),
            {"In the " + viewEntry(view).title() + " view", marksOf(view)}};
}

namespace {

constexpr QSizeF legendSize{1200, 586};

void drawLegendColumn(const Canvas& canvas, QRectF rest, const LegendColumn& column)
{
    const Theme& theme = canvas.theme;
    drawText(canvas, cutTop(rest, 44), column.title, {textFont(18, QFont::Bold), theme.accent});
    const double pitch = std::min(86.0, rest.height() / static_cast<double>(column.entries.size()));
    for (const LegendEntry& entry : column.entries) {
        QRectF row = cutTop(rest, pitch).adjusted(0, 8, -20, 0);
        entry.drawSample(canvas, {cutLeft(row, podCardSize.width() + 18).topLeft(), podCardSize});
        drawText(canvas, cutTop(row, 22), entry.name, {textFont(17, QFont::DemiBold), theme.ink});
        drawWrapped(canvas, row, entry.meaning, {textFont(16), theme.dim});
    }
}

} // namespace

Legend::Legend(QWidget& window, const Look& look, ViewKind view)
    : OverlayCard(window, look, legendSize, key), m_columns(legendFor(view))
{
    QStringList spoken;
    for (const LegendColumn& column : m_columns) {
        spoken << column.title;
        for (const LegendEntry& entry : column.entries) {
            spoken << entry.name + ": " + entry.meaning;
        }
    }
    setAccessibleName("Legend");
    setAccessibleDescription(spoken.join('\n'));
}

void Legend::paintEvent(QPaintEvent* event)
{
    OverlayCard::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(card().topLeft());
    painter.scale(look().scale, look().scale);
    const Canvas canvas{painter, *look().theme};
    QRectF rest = inset(QRectF(QPointF(), legendSize), 34, 24);
    const QRectF head = cutTop(rest, 46);
    drawText(canvas, head, "How to read the picture",
             {textFont(24, QFont::Bold), canvas.theme.ink});
    drawText(canvas, head, "L or Esc closes", {textFont(15), canvas.theme.dim, Qt::AlignRight});
    const double width = rest.width() / static_cast<double>(m_columns.size());
    for (const LegendColumn& column : m_columns) {
        drawLegendColumn(canvas, cutLeft(rest, width), column);
    }
}

} // namespace rollscope::app
