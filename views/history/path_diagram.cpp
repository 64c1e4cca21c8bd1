#include "views/history/path_diagram.h"

#include "views/common/boxes.h"
#include "views/common/scene.h"
#include "views/common/text.h"

#include <QPainterPath>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace rollscope::views {

namespace {

QFont arcLabelFont()
{
    return textFont(16, QFont::Bold);
}

constexpr double arrowGap = 92;
constexpr double minCardWidth = 226;
constexpr double minCardHeight = 176;
constexpr double maxCardHeight = 330;
constexpr double lowestRise = 34;
constexpr double levelRise = 29;
constexpr int maxArcLevels = 4;

/// Divides a row among the cards; those with Pods are wider. A single card is followed by a
/// placeholder.
std::vector<QRectF> divideRow(const RevisionHistory& path, QRectF row)
{
    std::vector<double> weights;
    for (const HistoryEntry& revision : path.revisions) {
        const bool isLive = revision.isCurrent || !revision.pods.empty();
        weights.push_back(isLive ? 3 : 1);
    }
    if (weights.size() == 1) {
        weights.push_back(3);
    }
    const auto count = static_cast<double>(weights.size());
    const double spare = row.width() + arrowGap - count * (minCardWidth + arrowGap);
    const double total = std::reduce(weights.begin(), weights.end());
    std::vector<QRectF> rects;
    for (const double weight : weights) {
        rects.push_back(cutLeft(row, minCardWidth + spare * weight / total));
        cutLeft(row, arrowGap);
    }
    return rects;
}

/// A rectangle for every revision. Those scrolled out of view lie outside the row.
std::vector<QRectF> cardRects(const RevisionHistory& path, const QRectF& row, ScrollRegion& region)
{
    const int count = static_cast<int>(path.revisions.size());
    const int fitting =
        std::max(static_cast<int>((row.width() + arrowGap) / (minCardWidth + arrowGap)), 1);
    const double pitch = (row.width() + arrowGap) / fitting;
    region.setItems(row.adjusted(0, 0, 0, 2), count, row.width() / fitting);
    if (!region.overflows()) {
        return divideRow(path, row);
    }
    std::vector<QRectF> rects;
    rects.reserve(path.revisions.size());
    for (int index = 0; index < count; ++index) {
        rects.emplace_back(row.left() + (index - region.first()) * pitch, row.top(),
                           pitch - arrowGap, row.height());
    }
    return rects;
}

struct ArcLevel {
    const RevisionChange* change = nullptr;
    int level = 0;
};

/// Assigns levels so that overlapping arcs are drawn one above the other. If the levels run out,
/// the oldest arcs are omitted.
std::vector<ArcLevel> arcLevels(const RevisionHistory& path)
{
    const auto reach = [](const RevisionChange& change) {
        const int other = change.to.value_or(change.from - 1);
        return std::pair(std::min(change.from, other), std::max(change.from, other));
    };
    std::vector<ArcLevel> arcs;
    for (const RevisionChange& change : path.changes | std::views::reverse) {
        for (int level = 0; !change.isAdjacent() && level < maxArcLevels; ++level) {
            const bool isTaken = std::ranges::any_of(arcs, [&](const ArcLevel& arc) {
                return arc.level == level && reach(*arc.change).first <= reach(change).second &&
                       reach(change).first <= reach(*arc.change).second;
            });
            if (!isTaken) {
                arcs.push_back({&change, level});
                break;
            }
        }
    }
    return arcs;
}

/// The room that arcs and their labels take above the cards.
double headroomFor(std::span<const ArcLevel> arcs, double firstRise)
{
    return arcs.empty()
               ? 8
               : firstRise + std::ranges::max(arcs, {}, &ArcLevel::level).level * levelRise + 18;
}

ChangeArrow straightArrow(const RevisionChange& change, const QRectF& from, const QRectF& to)
{
    const double y = from.center().y();
    return {.change = change,
            .start = {from.right() + 5, y},
            .end = {to.left() - 5, y},
            .label = {from.right() + 3, y - 52, arrowGap - 6, 44}};
}

std::optional<ChangeArrow> arcArrow(const ArcLevel& arc, std::span<const QRectF> rects,
                                    const QRectF& row, double rise)
{
    const RevisionChange& change = *arc.change;
    const QRectF& from = rects[change.from];
    const QRectF& to = rects[change.to.value_or(change.from)];
    if (!from.intersects(row) && !to.intersects(row)) {
        return std::nullopt;
    }
    // Higher arcs start and end further out, so that they do not touch lower ones.
    const double out = (arc.level * 22.0 - 22) * (to.left() > from.left() ? 1 : -1);
    const double top = row.top() - 4 - rise;
    const auto foot = [&](const QRectF& card, double shift) {
        return QPointF(std::clamp(card.center().x() + shift, row.left(), row.right()),
                       card.intersects(row) ? top + rise : top);
    };
    ChangeArrow arrow{
        .change = change, .start = foot(from, -out), .end = foot(to, out), .top = top};
    const double width = textWidth(change.label(), arcLabelFont()) + (change.to ? 24 : 44);
    double middle = (arrow.start.x() + arrow.end.x()) / 2;
    if (!change.to) {
        middle = arrow.start.x() - 70 - width / 2;
    }
    const double left = std::max(std::min(middle - width / 2, row.right() - width), row.left());
    arrow.label = {left, top - 12, width, 24};
    if (!change.to) {
        arrow.end = {arrow.label.right(), arrow.label.center().y()};
        arrow.start.setX(std::clamp(arrow.end.x() + 70, from.left(), from.right() - 12));
    }
    return arrow;
}

void drawRevisionHead(const Canvas& canvas, const RevisionAreas& areas,
                      const HistoryEntry& revision)
{
    const Theme& theme = canvas.theme;
    QRectF head = areas.head;
    const QFont title = textFont(areas.fontSize, QFont::Bold);
    const QFont font = textFont(areas.fontSize * 0.8, QFont::DemiBold);
    const QString desired = firstThatFits(revision.desired, font, head.width() * 0.45);
    drawText(canvas, cutRight(head, textWidth(desired, font)), desired,
             {font, revision.isResized ? theme.accent : theme.ink});
    cutRight(head, 8);
    drawFitted(canvas, head, firstThatFits(revision.title, title, head.width() * 1.15),
               {title, revision.isDeleted ? theme.dim : theme.hue(revision.hue)});

    // If the line is too long, drop the image's registry first, then elide the change cause.
    const QFont mono = monoFont(16);
    const QString cause = revision.changeCause.isEmpty() ? "" : " · " + revision.changeCause;
    const QString brief = elidedLeft(revision.image.section('/', -1), mono, areas.image.width());
    drawText(canvas, areas.image,
             firstThatFits({revision.image + cause, brief + cause}, mono, areas.image.width()),
             {mono, theme.dim});
}

void drawRevisionWords(const Canvas& canvas, const QRectF& rect, const HistoryEntry& revision)
{
    const Theme& theme = canvas.theme;
    const RevisionAreas areas(rect);
    drawRevisionHead(canvas, areas, revision);
    if (revision.pods.empty() && areas.pods.height() >= 16) {
        drawText(canvas, areas.pods, "No Pods", {textFont(areas.fontSize * 0.8), theme.dim});
    }
    drawFitted(canvas, areas.verdict, revision.verdict,
               {textFont(areas.fontSize * 0.8, QFont::DemiBold), colourOf(theme, revision.tone)});
    drawFitted(canvas, areas.detail, revision.detail, {textFont(areas.fontSize * 0.8), theme.dim});
}

void drawRevisionBackground(const Canvas& canvas, const QRectF& rect, const HistoryEntry& before,
                            const HistoryEntry& after, double share)
{
    const auto blend = [&](bool HistoryEntry::* flag) {
        return std::lerp(before.*flag ? 1.0 : 0.0, after.*flag ? 1.0 : 0.0, share);
    };
    {
        const ScopedOpacity kept(canvas, 1 - blend(&HistoryEntry::isDeleted));
        drawPanel(canvas, rect);
    }
    {
        const ScopedOpacity trimmed(canvas, blend(&HistoryEntry::isDeleted));
        strokeRounded(canvas, rect, 10,
                      QPen(canvas.theme.tint(canvas.theme.dim, 0.6), 1.5, Qt::DashLine));
    }
    const ScopedOpacity current(canvas, blend(&HistoryEntry::isCurrent));
    strokeRounded(canvas, rect, 10, QPen(canvas.theme.accent, 2.5));
}

void drawStraightArrow(const Canvas& canvas, const ChangeArrow& arrow)
{
    const QColor colour = canvas.theme.dim;
    drawLine(canvas, {arrow.start, arrow.end - QPointF(8, 0)}, colour, 2);
    drawArrowHead(canvas, {arrow.start, arrow.end}, 11, colour);
    const TextStyle style{textFont(16, QFont::Medium), colour, Qt::AlignHCenter};
    QRectF box = arrow.label;
    if (textWidth(arrow.change.label(), style.font) <= box.width()) {
        cutTop(box, box.height() - lineHeight(style.font));
    }
    drawWrapped(canvas, box, arrow.change.label(), style);
}

QColor arcColour(const Theme& theme, const ChangeArrow& arrow)
{
    if (!arrow.change.to) {
        return theme.harm;
    }
    return arrow.change.isReturn ? theme.accent : theme.dim;
}

void drawArc(const Canvas& canvas, const ChangeArrow& arrow)
{
    const QColor colour = arcColour(canvas.theme, arrow);
    QPen pen(colour, arrow.isLatest ? 3.5 : 2, Qt::SolidLine, Qt::FlatCap);
    const double top = arrow.top;
    QPainterPath path(arrow.start);
    if (!arrow.change.to) {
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

void drawArcLabel(const Canvas& canvas, const ChangeArrow& arrow)
{
    const QColor colour = arcColour(canvas.theme, arrow);
    fillRounded(canvas, arrow.label, 12, canvas.theme.tint(colour, 0.11));
    QRectF rest = inset(arrow.label, 11, 0);
    if (!arrow.change.to) {
        drawIcon(canvas, centred(cutLeft(rest, 14), 14, 14), Icon::Cross, colour);
    }
    drawText(canvas, rest, arrow.change.label(), {arcLabelFont(), colour, Qt::AlignRight});
}

void drawArrows(const Canvas& canvas, const HistoryLayout& earlier, const HistoryLayout& later,
                double share)
{
    const auto key = [](const ChangeArrow& arrow) {
        const RevisionChange& change = arrow.change;
        return std::tuple(change.from, change.to, change.command, change.isReturn);
    };
    std::vector<std::pair<ChangeArrow, double>> shown;
    for (const auto& [before, after, opacity] :
         matchItems(earlier.arrows, later.arrows, share, key)) {
        ChangeArrow arrow = share < 0.5 ? *before : *after;
        arrow.start = before->start + (after->start - before->start) * share;
        arrow.end = before->end + (after->end - before->end) * share;
        arrow.top = std::lerp(before->top, after->top, share);
        arrow.label.moveCenter(between(before->label, after->label, share).center());
        const ScopedOpacity faded(canvas, opacity);
        if (arrow.change.isAdjacent()) {
            drawStraightArrow(canvas, arrow);
        } else {
            drawArc(canvas, arrow);
            shown.emplace_back(std::move(arrow), opacity);
        }
    }
    for (const auto& [arrow, opacity] : shown) {
        const ScopedOpacity faded(canvas, opacity);
        drawArcLabel(canvas, arrow);
    }
}

void drawPathPlaceholder(const Canvas& canvas, const QRectF& rect, bool isRevisionPending)
{
    strokeRounded(canvas, rect, 10, QPen(canvas.theme.line, 1.5));
    if (isRevisionPending) {
        drawNotice(
            canvas, rect, "No new revision yet",
            "The Pod template has changed. It becomes a revision when the controller stores it.");
        return;
    }
    drawNotice(canvas, rect, "Nothing to undo yet",
               "Each change to the Pod template makes a revision. The old ones are kept, so that "
               "undo can return to them.");
}

} // namespace

RevisionAreas::RevisionAreas(const QRectF& card)
{
    const bool isLarge = card.height() >= 260 && card.width() >= 420;
    const bool isLow = card.height() < 190;
    fontSize = isLarge ? 23 : 20;
    QRectF rest = inset(card, card.width() < 300 ? 12 : 20, isLow ? 7 : 13);
    head = cutTop(rest, fontSize * 1.45);
    image = cutTop(rest, fontSize * 1.1);
    detail = cutBottom(rest, fontSize * 1.1);
    verdict = cutBottom(rest, fontSize * 1.1);
    pods = inset(rest, 0, isLow ? 4 : 10);
}

double minHistoryHeight(const RevisionHistory& path)
{
    return headroomFor(arcLevels(path), lowestRise) + minCardHeight;
}

HistoryLayout layOutHistory(const RevisionHistory& path, const TrackSnapshot& state,
                            const QRectF& area, ScrollRegion& region)
{
    const std::vector<ArcLevel> arcs = arcLevels(path);
    const double spare = area.height() - minHistoryHeight(path);
    const double firstRise = lowestRise + std::clamp(spare * 0.25, 0.0, 36.0);
    const double headroom = headroomFor(arcs, firstRise);
    QRectF row = centred(area, area.width(), std::min(area.height(), headroom + maxCardHeight));
    cutTop(row, headroom);

    HistoryLayout layout;
    const std::vector<QRectF> rects = cardRects(path, row, region);
    for (int index = region.first(); index < region.end(); ++index) {
        const HistoryEntry& revision = path.revisions[index];
        const QRectF& rect = rects[index];
        layout.cards.push_back(
            {revision, rect,
             layOutPods(state.frame, revision.pods, path.replicas, RevisionAreas(rect).pods)});
    }
    if (rects.size() > path.revisions.size()) {
        layout.placeholder = rects.back();
        layout.isRevisionPending = !path.revisions.front().isCurrent;
    }
    for (const RevisionChange& change : path.changes) {
        if (change.isAdjacent() && change.from >= region.first() && change.to < region.end()) {
            const auto from = static_cast<std::size_t>(change.from);
            layout.arrows.push_back(straightArrow(change, rects[from], rects[from + 1]));
        }
    }
    for (const ArcLevel& arc : arcs) {
        if (auto arrow = arcArrow(arc, rects, row, firstRise + arc.level * levelRise)) {
            arrow->isLatest = arc.change == &path.changes.back();
            layout.arrows.push_back(std::move(*arrow));
        }
    }
    return layout;
}

void drawHistory(const Canvas& canvas, const HistoryLayout& earlier, const HistoryLayout& later,
                 double share, const Scene& scene)
{
    if (!earlier.placeholder.isEmpty()) {
        const bool stays = !later.placeholder.isEmpty();
        const ScopedOpacity faded(canvas, stays ? 1 : 1 - share);
        drawPathPlaceholder(canvas,
                            stays ? between(earlier.placeholder, later.placeholder, share)
                                  : earlier.placeholder,
                            (stays && share >= 0.5 ? later : earlier).isRevisionPending);
    }
    const PodEmphasis marks(scene, scene.track);
    const auto key = [](const RevisionCard& card) { return card.revision.id; };
    for (const auto& [before, after, opacity] :
         matchItems(earlier.cards, later.cards, share, key)) {
        const ScopedOpacity faded(canvas, opacity);
        const QRectF rect = between(before->rect, after->rect, share);
        {
            const ScopedOpacity dimmed(canvas,
                                       std::lerp(1.0, 0.4, marks.dimming(after->revision.id)));
            drawRevisionBackground(canvas, rect, before->revision, after->revision, share);
        }
        if (selectedIn<RevisionId>(scene, scene.track) == after->revision.id) {
            drawRing(canvas, rect, 10, Ring::Selection);
        }
        drawRevisionWords(canvas, rect, (share < 0.5 ? before : after)->revision);
        drawPods(canvas, before->pods, after->pods, share, marks);
    }
    drawArrows(canvas, earlier, later, share);
}

void drawHistoryLabels(const Canvas& canvas, const HistoryLayout& layout, const QRectF& strip,
                       const Scene& scene)
{
    std::map<std::size_t, std::vector<ShownLabel>> byCard;
    for (const ShownLabel& shown : labelsOfTrack(scene, scene.track)) {
        if (shown.opacity <= 0.5) {
            continue;
        }
        const PictureObject& object = shown.label->objects.front();
        const auto* pod = std::get_if<PodId>(&object.object);
        auto card = std::ranges::find_if(layout.cards, [&](const RevisionCard& each) {
            return pod ? std::ranges::count(each.revision.pods, *pod) > 0
                       : object == PictureObject{scene.track, each.revision.id};
        });
        if (card == layout.cards.end()) {
            card = std::ranges::find_if(
                layout.cards, [](const RevisionCard& each) { return each.revision.isCurrent; });
        }
        byCard[card == layout.cards.end() ? 0
                                          : static_cast<std::size_t>(card - layout.cards.begin())]
            .push_back(shown);
    }
    for (const auto& [index, labels] : byCard) {
        const QRectF head = RevisionAreas(layout.cards[index].rect).head;
        QRectF rest(QPointF(head.left(), strip.top()),
                    QPointF(std::min(head.right() + arrowGap, strip.right()), strip.bottom()));
        const double width = rest.width() / static_cast<double>(labels.size());
        for (const ShownLabel& shown : labels) {
            drawLabelColumn(canvas, {&shown, 1}, cutLeft(rest, width),
                            [](const PictureObject&) { return QRectF(); });
        }
    }
}

} // namespace rollscope::views
