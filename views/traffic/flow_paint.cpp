#include "views/common/boxes.h"
#include "views/common/motion.h"
#include "views/common/shapes.h"
#include "views/common/text.h"
#include "views/traffic/flow.h"

#include <cmath>

namespace rollscope::views {

namespace {

void drawService(const Canvas& canvas, const FlowLayout& flow)
{
    const Theme& theme = canvas.theme;
    fillRounded(canvas, flow.service, 8, theme.tint(theme.accent, 0.08));
    strokeRounded(canvas, flow.service, 8, QPen(theme.accent, 1.5));
    const int lines = flow.rate.isEmpty() ? 2 : 5;
    const double pitch = std::min(20.0, (flow.service.height() - 6) / lines);
    QRectF rest = centred(flow.service, flow.service.width() - 8, pitch * lines);
    const auto line = [&](const QString& text, const QFont& font, const QColor& colour) {
        if (!text.isEmpty()) {
            drawFitted(canvas, cutTop(rest, pitch), text, {font, colour, Qt::AlignHCenter}, 10);
        }
    };
    line(flow.serviceKind, textFont(12), theme.dim);
    line(flow.serviceName, textFont(15, QFont::Bold), theme.ink);
    line(flow.rate, textFont(13), theme.ink);
    line(flow.active, textFont(13), theme.dim);
    line(flow.queue, textFont(13, QFont::Bold), theme.ink);
}

void drawFlowLane(const Canvas& canvas, const FlowLayout::Lane& lane, const QColor& colour)
{
    drawPanel(canvas, lane.rect);
    const QFont font = textFont(12, QFont::DemiBold);
    drawText(canvas, lane.caption, firstThatFits(lane.wordings, font, lane.caption.width()),
             {font, colour});
}

void drawRoutes(const Canvas& canvas, const FlowLayout& flow, Time playhead)
{
    const Theme& theme = canvas.theme;
    const QColor colour = flow.isDown ? theme.harm : (flow.isFlowing ? theme.accent : theme.dim);
    drawLine(canvas, flow.trunk, colour, 1.5);
    if (flow.isDown) {
        drawIcon(canvas, {flow.trunk.p2() + QPointF(6, -7), QSizeF(14, 14)}, Icon::Cross, colour);
    } else if (flow.drops.empty()) {
        drawArrowHead(canvas, flow.trunk, 8, colour);
    }
    for (const FlowLayout::Drop& drop : flow.drops) {
        const QColor ends = flow.isFlowing && drop.isHarm ? theme.harm : theme.hue(drop.hue);
        drawLine(canvas, {drop.line.p1(), drop.line.p2() - QPointF(0, 3)}, ends, 1.5);
        if (flow.isFlowing && drop.isHarm) {
            drawIcon(canvas, {drop.line.p2() - QPointF(5, 10), QSizeF(10, 10)}, Icon::Cross, ends);
        } else {
            drawArrowHead(canvas, drop.line, 6, ends);
        }
        const QString active = QString::number(drop.active);
        if (drop.active > 0 && drop.room >= std::max(textWidth(active, textFont(11)), 30.0)) {
            drawText(canvas, {drop.line.p2() + QPointF(5, -11), QSizeF(drop.room, 11)}, active,
                     {textFont(11), theme.ink});
        }
    }
    constexpr double spacing = 22;
    const double offset = std::fmod(toSeconds(playhead) * 0.7, 1.0) * spacing + 4;
    for (int dot = 0; flow.isFlowing && offset + dot * spacing < flow.trunk.dx() - 6; ++dot) {
        const QPointF at = flow.trunk.p1() + QPointF(offset + dot * spacing, 0);
        fillRounded(canvas, {at - QPointF(2.5, 2.5), QSizeF(5, 5)}, 2.5, colour);
    }
}

/// Combines both lanes in one group, so that a Pod slides from one to the other.
PodGroup glyphsOfBothLanes(const FlowLayout& flow)
{
    PodGroup both{flow.endpoints.pods.glyphs};
    const std::vector<PodGroup::Glyph>& others = flow.others.pods.glyphs;
    both.glyphs.insert(both.glyphs.end(), others.begin(), others.end());
    return both;
}

} // namespace

void drawFlow(const Canvas& canvas, const FlowLayout& earlier, const FlowLayout& later,
              const Scene& scene, int track)
{
    const Motion motion = motionOf(scene);
    const FlowLayout& nearest = motion.share < 0.5 ? earlier : later;
    drawFlowLane(canvas, nearest.endpoints, nearest.isDown ? canvas.theme.harm : canvas.theme.ink);
    drawFlowLane(canvas, nearest.others, canvas.theme.dim);
    if (nearest.timers) {
        drawText(canvas, nearest.timers->rect, nearest.timers->text,
                 {textFont(12, QFont::DemiBold), canvas.theme.accent, Qt::AlignRight});
    }
    drawRoutes(canvas, nearest, scene.playhead());
    drawService(canvas, nearest);

    const Spotlight before = scene.story->spotlight(motion.earlier->step, track);
    const Spotlight after = scene.story->spotlight(motion.later->step, track);
    drawPods(canvas, glyphsOfBothLanes(earlier), glyphsOfBothLanes(later), motion.share,
             {before.pods, after.pods, selectedIn<PodId>(scene, track)});
    for (const auto lane : {&FlowLayout::endpoints, &FlowLayout::others}) {
        drawPods(canvas, {.bands = (earlier.*lane).pods.bands}, {.bands = (later.*lane).pods.bands},
                 motion.share, {});
    }
}

} // namespace rollscope::views
