#include "views/history/path_layout.h"

#include "views/common/boxes.h"
#include "views/common/text.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace rollscope::views {

namespace {

constexpr double arrowGap = 84;
constexpr double narrowestCard = 190;
constexpr double lowestCard = 156;
constexpr double tallestCard = 330;
constexpr double lowestRise = 34;
constexpr double levelRise = 27;
constexpr int mostArcLevels = 4;

/// Divides a row among the cards; those with Pods are wider. A single card is followed by a
/// placeholder.
std::vector<QRectF> sharedOut(const UndoPath& path, QRectF row)
{
    std::vector<double> weights;
    for (const Revision& revision : path.revisions) {
        const bool isLive = revision.isCurrent || !revision.pods.empty();
        weights.push_back(isLive ? 3 : 1);
    }
    if (weights.size() == 1) {
        weights.push_back(3);
    }
    const auto count = static_cast<double>(weights.size());
    const double spare = row.width() + arrowGap - count * (narrowestCard + arrowGap);
    const double total = std::reduce(weights.begin(), weights.end());
    std::vector<QRectF> rects;
    for (const double weight : weights) {
        rects.push_back(cutLeft(row, narrowestCard + spare * weight / total));
        cutLeft(row, arrowGap);
    }
    return rects;
}

/// A rectangle for every revision. Those scrolled out of view lie outside the row.
std::vector<QRectF> cardRects(const UndoPath& path, const QRectF& row, ScrollRegion& region)
{
    const int count = static_cast<int>(path.revisions.size());
    const int fitting =
        std::max(static_cast<int>((row.width() + arrowGap) / (narrowestCard + arrowGap)), 1);
    const double pitch = (row.width() + arrowGap) / fitting;
    region.setItems(row.adjusted(0, 0, 0, 2), count, row.width() / fitting);
    if (!region.overflows()) {
        return sharedOut(path, row);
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
    const Passage* passage = nullptr;
    int level = 0;
};

/// Assigns levels so that overlapping arcs are drawn one above the other. If the levels run out,
/// the oldest arcs are omitted.
std::vector<ArcLevel> arcLevels(const UndoPath& path)
{
    const auto reach = [](const Passage& passage) {
        const int other = passage.to.value_or(passage.from - 1);
        return std::pair(std::min(passage.from, other), std::max(passage.from, other));
    };
    std::vector<ArcLevel> arcs;
    for (const Passage& passage : path.passages | std::views::reverse) {
        for (int level = 0; !passage.isStep() && level < mostArcLevels; ++level) {
            const bool isTaken = std::ranges::any_of(arcs, [&](const ArcLevel& arc) {
                return arc.level == level && reach(*arc.passage).first <= reach(passage).second &&
                       reach(passage).first <= reach(*arc.passage).second;
            });
            if (!isTaken) {
                arcs.push_back({&passage, level});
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

PassageArrow stepArrow(const Passage& passage, const QRectF& from, const QRectF& to)
{
    const double y = from.center().y();
    return {.passage = passage,
            .start = {from.right() + 5, y},
            .end = {to.left() - 5, y},
            .label = {from.right() + 3, y - 44, arrowGap - 6, 36}};
}

std::optional<PassageArrow> arcArrow(const ArcLevel& arc, std::span<const QRectF> rects,
                                     const QRectF& row, double rise)
{
    const Passage& passage = *arc.passage;
    const QRectF& from = rects[static_cast<std::size_t>(passage.from)];
    const QRectF& to = rects[static_cast<std::size_t>(passage.to.value_or(passage.from))];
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
    PassageArrow arrow{
        .passage = passage, .start = foot(from, -out), .end = foot(to, out), .top = top};
    const double width = textWidth(passage.label(), arcLabelFont()) + (passage.to ? 24 : 44);
    double middle = (arrow.start.x() + arrow.end.x()) / 2;
    if (!passage.to) {
        middle = arrow.start.x() - 70 - width / 2;
    }
    const double left = std::max(std::min(middle - width / 2, row.right() - width), row.left());
    arrow.label = {left, top - 12, width, 24};
    if (!passage.to) {
        arrow.end = {arrow.label.right(), arrow.label.center().y()};
        arrow.start.setX(std::clamp(arrow.end.x() + 70, from.left(), from.right() - 12));
    }
    return arrow;
}

} // namespace

RevisionAreas::RevisionAreas(const QRectF& card)
{
    const bool isLarge = card.height() >= 260 && card.width() >= 420;
    const bool isLow = card.height() < 190;
    typeSize = isLarge ? 23 : 19;
    QRectF rest = inset(card, card.width() < 260 ? 13 : 20, isLow ? 7 : 13);
    head = cutTop(rest, typeSize * 1.45);
    image = cutTop(rest, typeSize * 1.1);
    detail = cutBottom(rest, typeSize * 0.95);
    verdict = cutBottom(rest, typeSize * 1.05);
    pods = inset(rest, 0, isLow ? 4 : 10);
}

QFont arcLabelFont()
{
    return textFont(15, QFont::Bold);
}

double leastPathHeight(const UndoPath& path)
{
    return headroomFor(arcLevels(path), lowestRise) + lowestCard;
}

PathLayout layOutPath(const UndoPath& path, const TrackMoment& moment, const QRectF& area,
                      ScrollRegion& region)
{
    const std::vector<ArcLevel> arcs = arcLevels(path);
    const double spare = area.height() - leastPathHeight(path);
    const double firstRise = lowestRise + std::clamp(spare * 0.25, 0.0, 36.0);
    const double headroom = headroomFor(arcs, firstRise);
    QRectF row = centred(area, area.width(), std::min(area.height(), headroom + tallestCard));
    cutTop(row, headroom);

    PathLayout layout{.spotlight = moment.spotlight.pods};
    const std::vector<QRectF> rects = cardRects(path, row, region);
    for (int index = region.first(); index < region.end(); ++index) {
        const Revision& revision = path.revisions[static_cast<std::size_t>(index)];
        const QRectF& rect = rects[static_cast<std::size_t>(index)];
        layout.cards.push_back(
            {revision, rect,
             layOutPods(moment.frame, revision.pods, path.replicas, RevisionAreas(rect).pods)});
    }
    if (rects.size() > path.revisions.size()) {
        layout.vacancy = rects.back();
        layout.awaitsRevision = !path.revisions.front().isCurrent;
    }
    for (const Passage& passage : path.passages) {
        if (passage.isStep() && passage.from >= region.first() && passage.to < region.end()) {
            const auto from = static_cast<std::size_t>(passage.from);
            layout.arrows.push_back(stepArrow(passage, rects[from], rects[from + 1]));
        }
    }
    for (const ArcLevel& arc : arcs) {
        if (auto arrow = arcArrow(arc, rects, row, firstRise + arc.level * levelRise)) {
            arrow->isLatest = arc.passage == &path.passages.back();
            layout.arrows.push_back(std::move(*arrow));
        }
    }
    return layout;
}

} // namespace rollscope::views
