#include "views/history/path_paint.h"

#include "views/common/boxes.h"
#include "views/common/motion.h"
#include "views/common/text.h"

#include <QPainterPath>

#include <cmath>

namespace rollscope::views {

namespace {

void drawRevisionHead(const Canvas& canvas, const RevisionAreas& areas, const Revision& revision)
{
    const Theme& theme = canvas.theme;
    QRectF head = areas.head;
    const QFont title = textFont(areas.typeSize, QFont::Bold);
    const QFont font = textFont(areas.typeSize * 0.76, QFont::DemiBold);
    const QString desired = firstThatFits(revision.desired, font, head.width() * 0.55);
    drawText(canvas, cutRight(head, textWidth(desired, font)), desired,
             {font, revision.isResized ? theme.accent : theme.ink});
    cutRight(head, 8);
    drawFitted(canvas, head, firstThatFits(revision.title, title, head.width() * 1.15),
               {title, revision.isTrimmed ? theme.dim : theme.hue(revision.hue)}, 13);

    // If the line is too long, drop the image's registry first, then elide the change cause.
    const QFont mono = monoFont(areas.typeSize * 0.68);
    const QString cause = revision.changeCause.isEmpty() ? "" : " · " + revision.changeCause;
    const QString brief = elidedLeft(revision.image.section('/', -1), mono, areas.image.width());
    drawText(canvas, areas.image,
             firstThatFits({revision.image + cause, brief + cause}, mono, areas.image.width()),
             {mono, theme.dim});
}

void drawRevisionWords(const Canvas& canvas, const QRectF& rect, const Revision& revision)
{
    const Theme& theme = canvas.theme;
    const RevisionAreas areas(rect);
    drawRevisionHead(canvas, areas, revision);
    if (revision.pods.empty() && areas.pods.height() >= 16) {
        drawText(canvas, areas.pods, "No Pods", {textFont(areas.typeSize * 0.74), theme.dim});
    }
    drawFitted(canvas, areas.verdict, revision.verdict,
               {textFont(areas.typeSize * 0.74, QFont::DemiBold), colourOf(theme, revision.tone)},
               11);
    drawFitted(canvas, areas.detail, revision.detail, {textFont(areas.typeSize * 0.68), theme.dim},
               11);
}

void drawRevisionGround(const Canvas& canvas, const QRectF& rect, const Revision& before,
                        const Revision& after, double share)
{
    const auto blend = [&](bool Revision::* flag) {
        return std::lerp(before.*flag ? 1.0 : 0.0, after.*flag ? 1.0 : 0.0, share);
    };
    {
        const Faded kept(canvas, 1 - blend(&Revision::isTrimmed));
        drawPanel(canvas, rect);
    }
    {
        const Faded trimmed(canvas, blend(&Revision::isTrimmed));
        strokeRounded(canvas, rect, 10,
                      QPen(canvas.theme.tint(canvas.theme.dim, 0.6), 1.5, Qt::DashLine));
    }
    const Faded current(canvas, blend(&Revision::isCurrent));
    strokeRounded(canvas, rect, 10, QPen(canvas.theme.accent, 2.5));
}

void drawStepArrow(const Canvas& canvas, const PassageArrow& arrow)
{
    const QColor colour = canvas.theme.dim;
    drawLine(canvas, {arrow.start, arrow.end - QPointF(8, 0)}, colour, 2);
    drawArrowHead(canvas, {arrow.start, arrow.end}, 11, colour);
    const TextStyle style{textFont(13, QFont::Medium), colour, Qt::AlignHCenter};
    QRectF box = arrow.label;
    if (textWidth(arrow.passage.label(), style.font) <= box.width()) {
        cutTop(box, box.height() - lineHeight(style.font));
    }
    drawWrapped(canvas, box, arrow.passage.label(), style);
}

QColor arcColour(const Theme& theme, const PassageArrow& arrow)
{
    if (!arrow.passage.to) {
        return theme.harm;
    }
    return arrow.passage.isReturn ? theme.accent : theme.dim;
}

void drawArc(const Canvas& canvas, const PassageArrow& arrow)
{
    const QColor colour = arcColour(canvas.theme, arrow);
    QPen pen(colour, arrow.isLatest ? 3.5 : 2, Qt::SolidLine, Qt::FlatCap);
    const double top = arrow.top;
    QPainterPath path(arrow.start);
    if (!arrow.passage.to) {
        pen.setDashPattern({2, 1.5});
        path.quadTo({arrow.start.x(), top}, arrow.end);
        canvas.painter.strokePath(path, pen);
        return;
    }
    constexpr double head = 15;
    const double way = arrow.end.x() - arrow.start.x();
    const double rise = std::max(arrow.start.y(), arrow.end.y()) - top;
    const double bend = std::copysign(std::min(std::abs(way) / 2, rise * 1.6), way);
    const bool lands = arrow.end.y() > top + head;
    const QPointF neck =
        arrow.end - (lands ? QPointF(0, head - 1) : QPointF(std::copysign(head - 1, way), 0));
    path.quadTo({arrow.start.x(), top}, {arrow.start.x() + bend, top});
    path.lineTo(arrow.end.x() - bend, top);
    path.quadTo({neck.x(), top}, neck);
    canvas.painter.strokePath(path, pen);
    drawArrowHead(canvas, {neck, arrow.end}, head, colour);
}

void drawArcLabel(const Canvas& canvas, const PassageArrow& arrow)
{
    const QColor colour = arcColour(canvas.theme, arrow);
    fillRounded(canvas, arrow.label, 12, canvas.theme.tint(colour, 0.11));
    QRectF rest = inset(arrow.label, 11, 0);
    if (!arrow.passage.to) {
        drawIcon(canvas, centred(cutLeft(rest, 14), 14, 14), Icon::Cross, colour);
    }
    drawText(canvas, rest, arrow.passage.label(), {arcLabelFont(), colour, Qt::AlignRight});
}

void drawArrows(const Canvas& canvas, const PathLayout& earlier, const PathLayout& later,
                double share)
{
    const auto key = [](const PassageArrow& arrow) {
        const Passage& passage = arrow.passage;
        return std::tuple(passage.from, passage.to, passage.command, passage.isReturn);
    };
    std::vector<std::pair<PassageArrow, double>> shown;
    for (const auto& [before, after, opacity] : pairUp(earlier.arrows, later.arrows, share, key)) {
        PassageArrow arrow = share < 0.5 ? *before : *after;
        arrow.start = before->start + (after->start - before->start) * share;
        arrow.end = before->end + (after->end - before->end) * share;
        arrow.top = std::lerp(before->top, after->top, share);
        arrow.label.moveCenter(between(before->label, after->label, share).center());
        const Faded faded(canvas, opacity);
        if (arrow.passage.isStep()) {
            drawStepArrow(canvas, arrow);
        } else {
            drawArc(canvas, arrow);
            shown.emplace_back(std::move(arrow), opacity);
        }
    }
    for (const auto& [arrow, opacity] : shown) {
        const Faded faded(canvas, opacity);
        drawArcLabel(canvas, arrow);
    }
}

void drawPathVacancy(const Canvas& canvas, const QRectF& rect, bool awaitsRevision)
{
    strokeRounded(canvas, rect, 10, QPen(canvas.theme.line, 1.5));
    if (awaitsRevision) {
        drawNotice(canvas, rect, "No new revision yet",
                   "The Pod template has changed. It becomes a revision when the controller makes "
                   "a ReplicaSet for it.");
        return;
    }
    drawNotice(canvas, rect, "Nothing to undo yet",
               "Each change to the Pod template makes a revision. The old ones are kept, so that "
               "undo can return to them.");
}

} // namespace

void drawPath(const Canvas& canvas, const PathLayout& earlier, const PathLayout& later,
              double share, const Scene& scene)
{
    if (!earlier.vacancy.isEmpty()) {
        const bool stays = !later.vacancy.isEmpty();
        const Faded faded(canvas, stays ? 1 : 1 - share);
        drawPathVacancy(canvas,
                        stays ? between(earlier.vacancy, later.vacancy, share) : earlier.vacancy,
                        (stays && share >= 0.5 ? later : earlier).awaitsRevision);
    }
    const PodMarks marks{earlier.spotlight, later.spotlight, selectedIn<PodId>(scene, scene.track)};
    const auto key = [](const RevisionCard& card) { return card.revision.id; };
    for (const auto& [before, after, opacity] : pairUp(earlier.cards, later.cards, share, key)) {
        const Faded faded(canvas, opacity);
        const QRectF rect = between(before->rect, after->rect, share);
        drawRevisionGround(canvas, rect, before->revision, after->revision, share);
        if (selectedIn<ReplicaSetId>(scene, scene.track) == after->revision.id) {
            drawRing(canvas, rect, 10, Ring::Selection);
        }
        drawRevisionWords(canvas, rect, (share < 0.5 ? before : after)->revision);
        drawPods(canvas, before->pods, after->pods, share, marks);
    }
    drawArrows(canvas, earlier, later, share);
}

} // namespace rollscope::views
