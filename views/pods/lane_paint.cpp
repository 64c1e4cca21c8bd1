#include "views/pods/lane_paint.h"

#include "views/common/boxes.h"
#include "views/common/motion.h"
#include "views/common/text.h"

#include <cmath>

namespace rollscope::views {

namespace {

using LaneMove = Paired<LaneLayout>;

QStringList vacancyWordings(const LaneStack& stack)
{
    if (stack.hasLostHistory) {
        return {"No old ReplicaSet is kept, so undo is not possible", "No old ReplicaSet is kept"};
    }
    return {"A new Pod template gets a ReplicaSet of its own",
            "A new template gets its own ReplicaSet", "One ReplicaSet so far"};
}

void drawVacancy(const Canvas& canvas, const LaneStack& stack, const QRectF& rect, double opacity)
{
    if (rect.isEmpty() || opacity <= 0) {
        return;
    }
    const Faded faded(canvas, opacity);
    strokeRounded(canvas, rect, 10, QPen(canvas.theme.line, 1.5));
    const QFont font = textFont(std::clamp(rect.height() * 0.1, 13.0, 17.0));
    const QRectF box = inset(rect, 12, 0);
    drawText(canvas, box, firstThatFits(vacancyWordings(stack), font, box.width()),
             {font, canvas.theme.dim, Qt::AlignHCenter});
}

void drawLaneNote(const Canvas& canvas, const LaneLayout& layout, const QRectF& area)
{
    const bool isHarm = layout.lane.wantsTone == Tone::Harm;
    const TextStyle style{textFont(layout.typeSize * 0.9),
                          isHarm ? canvas.theme.harm : canvas.theme.dim};
    const double room = std::max(area.height(), lineHeight(style.font));
    const auto heightOf = [&](const QString& text) {
        return wrappedHeight(text, style.font, area.width());
    };
    const QStringList& wordings = layout.lane.note;
    const QString& note = heightOf(wordings.first()) <= room ? wordings.first() : wordings.last();
    drawWrapped(canvas, centred(area, area.width(), std::min(heightOf(note), room)), note, style);
}

void drawLaneLabel(const Canvas& canvas, const LaneMove& move, double share)
{
    const Theme& theme = canvas.theme;
    const LaneLayout& layout = share < 0.5 ? *move.before : *move.after;
    const Lane& lane = layout.lane;
    const auto place = [&](const QRectF LaneLayout::* part) {
        const QRectF slid = between(move.before->*part, move.after->*part, share);
        const QRectF& own = layout.*part;
        return QRectF(slid.left(), slid.center().y() - own.height() / 2, own.width(), own.height());
    };
    const QFont font = textFont(layout.typeSize, QFont::DemiBold);
    drawFitted(canvas, place(&LaneLayout::title),
               firstThatFits(lane.title, font, layout.title.width() * 1.1),
               {font, theme.hue(lane.hue)}, 12);
    drawFitted(canvas, place(&LaneLayout::wants),
               firstThatFits(lane.wants, font,
                             layout.wants.width() * std::min(1.15, layout.typeSize / 12)),
               {font, colourOf(theme, lane.wantsTone)}, 12);
    if (!move.before->name.isEmpty() && !move.after->name.isEmpty()) {
        // Keep the hash at the end, which is what distinguishes ReplicaSets.
        const QFont mono = monoFont(layout.typeSize * 0.8);
        drawText(canvas, place(&LaneLayout::name), elidedLeft(lane.name, mono, layout.name.width()),
                 {mono, theme.dim});
    }
    if (lane.pods.empty()) {
        const Faded faded(canvas, move.before->lane.pods.empty() == move.after->lane.pods.empty()
                                      ? 1
                                      : std::abs(2 * share - 1));
        drawLaneNote(canvas, layout, place(&LaneLayout::podArea));
    }
}

/// A lane gets the spotlight ring only if none of its Pods does.
double ringStrength(const LaneLayout& layout, const LaneStack& stack)
{
    return layout.lane.isSpotlit && !layout.pods.ringsAnyOf(stack.spotlight) ? 1 : 0;
}

} // namespace

void drawLanes(const Canvas& canvas, const LaneStack& earlier, const LaneStack& later, double share,
               const Scene& scene, int track)
{
    if (earlier.vacancy.isEmpty() || later.vacancy.isEmpty()) {
        drawVacancy(canvas, earlier, earlier.vacancy, 1 - share);
        drawVacancy(canvas, later, later.vacancy, share);
    } else {
        drawVacancy(canvas, share < 0.5 ? earlier : later,
                    between(earlier.vacancy, later.vacancy, share), 1);
    }
    const PodMarks marks{earlier.spotlight, later.spotlight, selectedIn<PodId>(scene, track)};
    const auto key = [](const LaneLayout& layout) { return layout.lane.id; };
    for (const LaneMove& move : pairUp(earlier.lanes, later.lanes, share, key)) {
        const Faded faded(canvas, move.opacity);
        const QRectF rect = between(move.before->rect, move.after->rect, share);
        drawPanel(canvas, rect);
        if (selectedIn<ReplicaSetId>(scene, track) == move.after->lane.id) {
            strokeRounded(canvas, rect, 10, QPen(canvas.theme.accent, 3));
        } else {
            const Faded ring(canvas, std::lerp(ringStrength(*move.before, earlier),
                                               ringStrength(*move.after, later), share));
            strokeRounded(canvas, rect, 10, QPen(canvas.theme.ink, 2));
        }
        drawLaneLabel(canvas, move, share);
        drawPods(canvas, move.before->pods, move.after->pods, share, marks);
    }
}

} // namespace rollscope::views
