#include "views/cluster/cluster_layout.h"

#include "views/cluster/cluster_picture.h"
#include "views/common/boxes.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace rollscope::views {
namespace {

// Rows and columns are chosen for a view of one of these sizes, and then stretched.
constexpr QSizeF usualViewSize{1240, 550};
constexpr QSizeF usualUprightTrackSize{520, 620};

constexpr double trackSpacing = 40;
constexpr double stackedTrackSpacing = 20;
constexpr double narrowestNodeCard = 84;
constexpr std::size_t mostNodeCards = 30;
constexpr int mostNodeRows = 3;
constexpr int mostPodCards = 24; ///< more Pods than this on a node are also given as counts
constexpr double resourceBarPitch = 26;

/// The choices that stay the same when the view is resized.
struct Arrangement {
    bool isWide = false; ///< the gauge and the scheduler are in a second column
    bool isPooled = false;
    int slotCount = 1;
    int nodeColumns = 1;
    int podColumns = 1;
    int queueColumns = 1;
};

int rowsFor(int count, int columns)
{
    return (count + columns - 1) / columns;
}

double shareOf(double length, int count, double gap)
{
    return std::max((length - gap * (count - 1)) / count, 0.0);
}

std::vector<QRectF> equalCells(const QRectF& area, int count, int columns, const QSizeF& gap)
{
    const QSizeF size(shareOf(area.width(), columns, gap.width()),
                      shareOf(area.height(), rowsFor(count, columns), gap.height()));
    std::vector<QRectF> cells;
    cells.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index) {
        const int row = index / columns;
        cells.emplace_back(area.topLeft() + QPointF((index % columns) * (size + gap).width(),
                                                    row * (size + gap).height()),
                           size);
    }
    return cells;
}

/// Whether the focus is a DaemonSet on few nodes, whose cards hold little more than its Pod.
bool hasLonePods(const SlotPlan& plan)
{
    return !plan.hasReplicaSets && plan.ordinals.empty() && plan.byNode.slotCount <= 3 &&
           plan.byNode.groups.size() <= 8;
}

/// The height that a Pod's card would like for what is written under its status, or to fill a node.
double extraPodHeight(const SlotPlan& plan, const ClusterParts& parts)
{
    const int lines = (plan.prioritiesDiffer ? 1 : 0) +
                      (parts.contains(ViewPart::Containers) ? plan.containerCount : 0);
    return std::max<double>(lines * podDetailLineHeight +
                                (parts.contains(ViewPart::Names) ? 16 : 0),
                            hasLonePods(plan) ? 40 : 0);
}

PodGrid podGridIn(const QRectF& room, int count, int columns, double extraHeight)
{
    PodGrid grid{.room = room, .columns = columns, .rows = rowsFor(count, columns)};
    const auto cellWith = [&](double gap) {
        grid.gap = gap;
        return QSizeF(shareOf(room.width(), columns, gap), shareOf(room.height(), grid.rows, gap));
    };
    // Wires from the upper rows run between the columns.
    QSizeF cell = cellWith(grid.rows > 1 ? 16 : 12);
    for (const double narrower : {12, 8}) {
        if (podDetailFor(cell) < PodDetail::Status) {
            cell = cellWith(narrower);
        }
    }
    if (podDetailFor(cell) >= PodDetail::Version) {
        const double height = std::min(
            {cell.height(), 84 + extraHeight, std::max(cell.width() * 0.8, 46 + extraHeight)});
        cell = {std::min({cell.width(), 190.0, std::max(height * 2.3, 124.0)}), height};
    } else {
        const double pitch = std::min({room.width() / columns, room.height() / grid.rows, 30.0});
        grid.gap = std::max(pitch * 0.16, 1.0);
        cell = QSizeF(1, 1) * std::max(pitch - grid.gap, 0.0);
    }
    grid.cell = cell;
    const QSizeF size(columns * (cell.width() + grid.gap) - grid.gap,
                      grid.rows * (cell.height() + grid.gap) - grid.gap);
    grid.bounds = {QPointF(room.center().x() - size.width() / 2, room.bottom() - size.height()),
                   size};
    return grid;
}

/// Higher for more detail, then for a size nearer to the usual one, then for fewer rows.
double scoreOf(const PodGrid& grid, double extraHeight)
{
    const PodDetail detail = grid.detail();
    const double size =
        detail >= PodDetail::Version
            ? std::min({grid.cell.width() / 110, grid.cell.height() / (66 + extraHeight), 1.0})
            : grid.cell.width() / 30;
    return static_cast<int>(detail) + size * 0.9 - std::min(grid.rows, 50) * 0.001;
}

PodGrid bestPodGridIn(const QRectF& room, int count, double extraHeight)
{
    PodGrid best = podGridIn(room, count, 1, extraHeight);
    for (int columns = 2; columns <= std::min(count, 400); ++columns) {
        const PodGrid grid = podGridIn(room, count, columns, extraHeight);
        if (scoreOf(grid, extraHeight) > scoreOf(best, extraHeight)) {
            best = grid;
        }
    }
    return best;
}

enum RowIndex : std::size_t {
    AutoscalerRow,
    GapAboveWorkload,
    WorkloadRow,
    GaugeRow,
    GapAboveRevisions,
    RevisionRow,
    GapAboveScheduler,
    SchedulerRow,
    GapAboveNodes,
    NodeRow,
    GapAboveService,
    ServiceRow,
    RowCount,
};

struct RowHeight {
    double least = 0;
    double usual = 0;
    double most = 0;
};

using RowHeights = std::array<RowHeight, RowCount>;

RowHeights rowHeightsFor(const ClusterParts& parts, bool isWide)
{
    const bool hasRevisions = parts.contains(ViewPart::ReplicaSets);
    const bool hasScheduler = parts.contains(ViewPart::Scheduler);
    const bool hasGauge = parts.contains(ViewPart::Bounds);
    RowHeights rows{};
    if (parts.contains(ViewPart::Autoscaler)) {
        rows[AutoscalerRow] = {34, 46, 54};
        rows[GapAboveWorkload] = {30, 42, 56};
    }
    rows[WorkloadRow] =
        parts.contains(ViewPart::Deployment) ? RowHeight{42, 74, 84} : RowHeight{26, 34, 34};
    if (hasGauge && isWide) {
        rows[WorkloadRow] = {60, 74, 84};
    } else if (hasGauge) {
        rows[GaugeRow] = {50, 58, 62};
    }
    if (hasRevisions) {
        rows[GapAboveRevisions] = {30, 50, 70};
        rows[RevisionRow] = {32, 54, 64};
    }
    if (hasScheduler && !(isWide && hasRevisions)) {
        rows[GapAboveScheduler] = hasRevisions ? RowHeight{18, 30, 44} : RowHeight{6, 38, 44};
        rows[SchedulerRow] = {40, hasRevisions ? 66.0 : 82.0, 90};
        rows[GapAboveNodes] = {14, 42, 70};
    } else {
        rows[GapAboveNodes] = hasScheduler ? RowHeight{34, 66, 90} : RowHeight{36, 72, 90};
    }
    rows[NodeRow] = {90, 236, 380};
    if (parts.contains(ViewPart::Service)) {
        rows[GapAboveService] = {14, 36, 60};
        rows[ServiceRow] = {30, 48, 56};
    }
    return rows;
}

double totalOf(const RowHeights& rows, double RowHeight::* size)
{
    double total = 0;
    for (const RowHeight& row : rows) {
        total += row.*size;
    }
    return total;
}

/// Leaves out parts, the least needed first, until the rest fit.
ClusterParts partsThatFit(ClusterParts parts, bool isWide, double height)
{
    for (const ViewPart part : {ViewPart::Bounds, ViewPart::ReplicaSets, ViewPart::Scheduler,
                                ViewPart::Autoscaler, ViewPart::Service}) {
        if (totalOf(rowHeightsFor(parts, isWide), &RowHeight::least) > height) {
            parts.erase(part);
        }
    }
    return parts;
}

std::array<QRectF, RowCount> rowsIn(const QRectF& area, const RowHeights& heights)
{
    const bool isTight = area.height() < totalOf(heights, &RowHeight::usual);
    const auto low = isTight ? &RowHeight::least : &RowHeight::usual;
    const auto high = isTight ? &RowHeight::usual : &RowHeight::most;
    const double lowTotal = totalOf(heights, low);
    const double highTotal = totalOf(heights, high);
    const double share = std::clamp((area.height() - lowTotal) / (highTotal - lowTotal), 0.0, 1.0);
    QRectF rest = centred(area, area.width(), std::min(area.height(), highTotal));
    std::array<QRectF, RowCount> rows;
    for (std::size_t row = 0; row < RowCount; ++row) {
        rows[row] = cutTop(rest, std::lerp(heights[row].*low, heights[row].*high, share));
    }
    return rows;
}

/// Gives each workload a share of the width by the number of its revision columns.
void layOutWorkloads(ClusterLayout& layout, const SlotPlan& plan, const QRectF& heading,
                     double cardBottom, const QRectF& revisionRow)
{
    constexpr double gap = 16;
    const auto weightOf = [&](const RevisionColumns& columns) {
        return revisionRow.isEmpty() ? 1 : std::max(columns.count, 2);
    };
    int weights = 0;
    for (const RevisionColumns& columns : plan.workloads) {
        weights += weightOf(columns);
    }
    const double gaps = gap * static_cast<double>(plan.workloads.size() - 1);
    QRectF rest = heading;
    for (const RevisionColumns& columns : plan.workloads) {
        WorkloadLayout& workload = layout.workloads.emplace_back();
        workload.heading = cutLeft(rest, (heading.width() - gaps) * weightOf(columns) / weights);
        cutLeft(rest, gap);
        workload.card = workload.heading;
        workload.card.setBottom(cardBottom);
        if (!revisionRow.isEmpty()) {
            const QRectF under(workload.card.left(), revisionRow.top(), workload.card.width(),
                               revisionRow.height());
            const int across = std::max(columns.count, under.width() >= 500 ? 2 : 1);
            workload.revisions = equalCells(under.intersected(revisionRow), columns.count, across,
                                            {columns.count > 2 ? 12 : gap, 0});
        }
    }
}

/// Returns the room for the queue.
QRectF layOutSchedulerCard(ClusterLayout& layout)
{
    if (layout.scheduler.isEmpty()) {
        QRectF rest = layout.gap;
        cutBottom(rest, std::min(rest.height() * 0.1, 8.0));
        return cutBottom(rest, std::clamp(rest.height() - 26, 28.0, 34.0));
    }
    const double width = layout.scheduler.width();
    QRectF rest = inset(layout.scheduler, width < 480 ? 12 : 18,
                        std::clamp((layout.scheduler.height() - 50) / 3, 5.0, 13.0));
    layout.schedulerTitle = cutLeft(rest, std::min(160.0, width * 0.42));
    if (width >= 480) {
        layout.schedulerNote = cutRight(rest, std::clamp(width * 0.22, 134.0, 260.0));
        cutRight(rest, 8);
    }
    return inset(rest, 6, 0);
}

/// Only a Deployment has ReplicaSets, and bounds that can be dragged.
ClusterParts partsOfKinds(ClusterParts parts, std::span<const SlotPlan* const> plans)
{
    if (std::ranges::none_of(plans, &SlotPlan::hasReplicaSets)) {
        parts.erase(ViewPart::ReplicaSets);
        parts.erase(ViewPart::Bounds);
    }
    return parts;
}

/// Lays out everything but the nodes and the queue. Returns the room for those two. Every track has
/// the same rows, so that their nodes are level, and leaves those empty that its kind lacks.
std::pair<QRectF, QRectF> layOutRows(ClusterLayout& layout, std::span<const SlotPlan* const> plans,
                                     const SlotPlan& plan, const ClusterParts& wanted, bool isWide)
{
    const ClusterParts parts = partsThatFit(wanted, isWide, layout.area.height());
    RowHeights heights = rowHeightsFor(parts, isWide);
    if (std::ranges::all_of(plans, [](const SlotPlan* each) { return hasLonePods(*each); })) {
        heights[NodeRow].most = 310;
    }
    auto rows = rowsIn(layout.area, heights);
    if (!plan.hasReplicaSets) {
        rows[GaugeRow].setHeight(0);
        rows[RevisionRow].setHeight(0);
    }
    const auto cutSecondColumn = [&](QRectF& row) {
        const bool needsWidth = plan.workloads.front().count > 2;
        const QRectF column = cutRight(row, layout.area.width() * (needsWidth ? 0.44 : 0.48));
        cutRight(row, 20);
        return column;
    };
    layout.autoscaler = rows[AutoscalerRow];
    layout.scheduler = rows[SchedulerRow];
    if (isWide && parts.contains(ViewPart::Scheduler) && !rows[RevisionRow].isEmpty()) {
        layout.scheduler = cutSecondColumn(rows[RevisionRow]);
        layout.scheduler.setTop(rows[WorkloadRow].bottom() + 16);
    }
    layout.gaugeHasCard = isWide && parts.contains(ViewPart::Bounds);
    if (layout.gaugeHasCard) {
        layout.gauge = cutSecondColumn(rows[WorkloadRow]);
    }
    layOutWorkloads(layout, plan, rows[WorkloadRow], rows[GaugeRow].bottom(), rows[RevisionRow]);
    if (!rows[GaugeRow].isEmpty()) {
        layout.gauge = layout.workloads.front().card.intersected(rows[GaugeRow]);
    }
    layout.gap = rows[GapAboveNodes];
    layout.service = rows[ServiceRow];
    return {rows[NodeRow], layOutSchedulerCard(layout)};
}

/// Cuts the rows of text and bars from a card, and leaves the rest as the room for its Pods.
NodeLayout nodeLayoutOf(const QRectF& card, std::size_t bars, bool wantsStatusLine)
{
    NodeLayout node{.card = card};
    const bool isSmall = card.width() < 200 || card.height() < 150;
    QRectF rest = inset(card, card.width() < 130 ? 6 : (isSmall ? 10 : 16), isSmall ? 4 : 10);
    cutBottom(rest, isSmall ? 4 : 8);
    node.header = inset(cutTop(rest, isSmall ? 24 : 30), card.width() < 130 ? 3 : 2, 0);
    const auto cutLine = [&](double height) {
        return inset(cutTop(rest, height), (rest.width() - node.header.width()) / 2, 0);
    };
    if (wantsStatusLine &&
        rest.height() >= 76 + resourceBarPitch * static_cast<double>(bars) * 1.5) {
        node.statusLine = cutLine(22);
    }
    while (node.bars.size() < bars && rest.height() >= resourceBarPitch + 30) {
        node.bars.push_back(cutLine(resourceBarPitch));
    }
    cutTop(rest, isSmall ? 3 : 8);
    node.pods.room = rest;
    return node;
}

void layOutNodes(ClusterLayout& layout, const SlotPlan& plan, const ClusterParts& parts,
                 const Arrangement& arrangement, const QRectF& room)
{
    layout.isPooled = arrangement.isPooled;
    layout.grouping = arrangement.isPooled ? &plan.byPool : &plan.byNode;
    layout.nodes.clear();
    const auto count = static_cast<int>(layout.grouping->groups.size());
    if (count == 0) {
        return;
    }
    const int columns = arrangement.nodeColumns;
    layout.nodeGap = room.width() / columns >= 240 ? 20 : 10;
    const std::size_t bars = parts.contains(ViewPart::Resources) ? plan.resources.size() : 0;
    // The wires of upper rows pass to the right of each card.
    const QRectF cards = room.adjusted(0, 0, count > columns ? -layout.nodeGap - 4 : 0, 0);
    for (const QRectF& card : equalCells(cards, count, columns, {layout.nodeGap, 8})) {
        NodeLayout node = nodeLayoutOf(card, bars,
                                       arrangement.isPooled || card.width() < 200 ||
                                           arrangement.slotCount > mostPodCards);
        node.pods = podGridIn(node.pods.room, arrangement.slotCount, arrangement.podColumns,
                              extraPodHeight(plan, parts));
        node.row = rowsFor(count, columns) - 1 - static_cast<int>(layout.nodes.size()) / columns;
        layout.nodes.push_back(std::move(node));
    }
}

/// Whether a StatefulSet's Pods are drawn in a row of places, and not on their nodes.
bool hasPlaces(const SlotPlan& plan, const ClusterParts& parts, double width)
{
    constexpr double narrowestPlace = 58;
    return !plan.ordinals.empty() && plan.workloads.size() == 1 &&
           !parts.contains(ViewPart::Scheduler) &&
           width / static_cast<double>(plan.ordinals.size()) >= narrowestPlace;
}

void layOutPlaces(ClusterLayout& layout, const SlotPlan& plan, const QRectF& room)
{
    layout.grouping = &plan.byPool;
    const auto count = static_cast<int>(plan.ordinals.size());
    layout.nodeGap = std::clamp(room.width() / count * 0.11, 10.0, 28.0);
    // The partition may be at either end, in half a gap.
    const QRectF row =
        centred(room, std::min(room.width() - layout.nodeGap, 300.0 * count), room.height());
    for (const QRectF& card : equalCells(row, count, count, {layout.nodeGap, 0})) {
        PlaceLayout place{plan.ordinals[layout.places.size()], card};
        const bool isSmall = card.width() < 150 || card.height() < 170;
        QRectF rest = inset(card, isSmall ? 6 : 16, isSmall ? 5 : 12);
        place.header = inset(cutTop(rest, isSmall ? 24 : 32), 2, 0);
        if (plan.hasClaims && rest.height() >= 62) {
            place.disk = cutBottom(rest, std::clamp(rest.height() * 0.3, 26.0, 52.0));
            cutBottom(rest, isSmall ? 5 : 10);
        }
        place.pod = centred(rest, std::min(rest.width(), 220.0),
                            std::min(rest.height(), std::clamp(rest.width(), 96.0, 136.0)));
        layout.places.push_back(place);
    }
}

/// The most Pods on one card in any track with as many cards, so that tracks look alike.
int commonSlotCount(std::span<const SlotPlan* const> plans, const SlotPlan& plan,
                    NodeGrouping SlotPlan::* grouping)
{
    int count = 1;
    for (const SlotPlan* other : plans) {
        if ((other->*grouping).groups.size() == (plan.*grouping).groups.size()) {
            count = std::max(count, (other->*grouping).slotCount);
        }
    }
    return count;
}

/// Gives each node a card, in the grid that shows Pods best. If there is none, nodes are pooled.
Arrangement arrange(std::span<const SlotPlan* const> plans, const SlotPlan& plan,
                    const ClusterParts& parts, const QRectF& area)
{
    ClusterLayout trial{.area = area};
    const bool isWide = area.width() >= 900 && plan.workloads.size() == 1;
    const auto [nodeRoom, queueRoom] = layOutRows(trial, plans, plan, parts, isWide);
    const int queueColumns = bestPodGridIn(queueRoom, plan.queueSlotCount, 0).columns;
    const auto scored = [&, room = nodeRoom](bool isPooled, int nodeColumns) {
        const int slotCount =
            commonSlotCount(plans, plan, isPooled ? &SlotPlan::byPool : &SlotPlan::byNode);
        Arrangement tried{isWide, isPooled, slotCount, nodeColumns, 1, queueColumns};
        layOutNodes(trial, plan, parts, tried, room);
        if (trial.nodes.empty()) {
            return std::pair(0.0, tried);
        }
        const NodeLayout& node = trial.nodes.front();
        const PodGrid grid = bestPodGridIn(node.pods.room, slotCount, extraPodHeight(plan, parts));
        tried.podColumns = grid.columns;
        const bool isLegible = node.card.width() >= narrowestNodeCard && grid.cell.width() >= 10;
        return std::pair(isLegible ? scoreOf(grid, extraPodHeight(plan, parts)) - node.row * 0.8 +
                                         mostNodeRows
                                   : 0,
                         tried);
    };

    const auto nodes = static_cast<int>(plan.byNode.groups.size());
    Arrangement best =
        scored(true, std::max(static_cast<int>(plan.byPool.groups.size()), 1)).second;
    double bestScore = 0;
    const bool mayHaveCards =
        parts.contains(ViewPart::Nodes) && plan.byNode.groups.size() <= mostNodeCards;
    for (int rows = 1; mayHaveCards && rows <= std::min(nodes, mostNodeRows); ++rows) {
        if (const auto [score, tried] = scored(false, rowsFor(nodes, rows)); score > bestScore) {
            bestScore = score;
            best = tried;
        }
    }
    return best;
}

} // namespace

PodDetail podDetailFor(const QSizeF& size)
{
    if (size.height() >= 46 && size.width() >= 76) {
        return size.width() >= 102 ? PodDetail::Status : PodDetail::ShortStatus;
    }
    if (size.height() >= 24 && size.width() >= 32) {
        return PodDetail::Version;
    }
    return std::min(size.width(), size.height()) >= 4.5 ? PodDetail::Dot : PodDetail::Counted;
}

QRectF PodGrid::rect(int slot) const
{
    const int shown = std::min(slot, columns * rows - 1);
    const int row = shown / columns;
    return {QPointF(bounds.left() + (shown % columns) * (cell.width() + gap),
                    bounds.bottom() - cell.height() - row * (cell.height() + gap)),
            cell};
}

const NodeLayout& ClusterLayout::cardOf(NodeId node) const
{
    return nodes[static_cast<std::size_t>(grouping->groupOfNode[node])];
}

const PlaceLayout* ClusterLayout::placeOf(const Pod& pod, const SlotPlan& plan) const
{
    return places.empty() || !plan.numberedPods.contains(pod.id)
               ? nullptr
               : &*std::ranges::find(places, *pod.slot.ordinal, &PlaceLayout::ordinal);
}

QRectF ClusterLayout::roomOf(const Pod& pod, const SlotPlan& plan) const
{
    if (const PlaceLayout* place = placeOf(pod, plan); !places.empty()) {
        return place != nullptr ? place->card : QRectF();
    }
    const std::optional<NodeId> node = drawnNodeOf(pod);
    return node ? cardOf(*node).card : queue.room;
}

QRectF ClusterLayout::rectOf(const Pod& pod, const SlotPlan& plan) const
{
    if (const PlaceLayout* place = placeOf(pod, plan); !places.empty()) {
        return place != nullptr ? place->pod : QRectF();
    }
    const std::optional<NodeId> node = drawnNodeOf(pod);
    return node ? cardOf(*node).pods.rect(grouping->slotOfPod[pod.id])
                : queue.rect(plan.queueSlotOfPod[pod.id]);
}

ClusterParts defaultClusterParts(std::span<const SlotPlan* const> plans)
{
    ClusterParts parts{ViewPart::Deployment, ViewPart::Nodes, ViewPart::Service};
    if (plans.size() < 4) {
        parts.insert(ViewPart::ReplicaSets);
    }
    for (const SlotPlan* plan : plans) {
        if (plans.size() == 1 || plan->podsWait) {
            parts.insert(ViewPart::Resources);
        }
        // A DaemonSet's Pod has no choice of nodes, and a StatefulSet's has its place.
        if (plan->hasReplicaSets ? plans.size() == 1 || plan->podsWait
                                 : plan->podsWait && !plan->ordinals.empty()) {
            parts.insert(ViewPart::Scheduler);
        }
        if (plans.size() == 1 && plan->workloads.size() == 1) {
            parts.insert(ViewPart::Bounds);
        }
        if (!plan->resources.empty() && isExtendedResource(plan->resources.front())) {
            parts.insert(ViewPart::Resources);
        }
        if (plan->hasAutoscaler && plans.size() < 4) {
            parts.insert(ViewPart::Autoscaler);
        }
        if (plan->containersNeedEachOther) {
            parts.insert(ViewPart::Containers);
        }
    }
    return parts;
}

std::vector<ClusterLayout> layOutCluster(std::span<const SlotPlan* const> plans,
                                         const ClusterParts& parts, const QRectF& area)
{
    const auto count = static_cast<int>(plans.size());
    const bool isUpright = area.height() > area.width();
    const bool hasUpperRows =
        parts.contains(ViewPart::ReplicaSets) || parts.contains(ViewPart::Bounds);
    const int columns = isUpright ? 1 : (count == 4 && !hasUpperRows ? 2 : count);
    const QSizeF spacing(columns > 2 ? trackSpacing * 0.7 : trackSpacing, stackedTrackSpacing);
    const QRectF usual = isUpright ? QRectF({}, usualUprightTrackSize)
                                   : equalCells({{}, usualViewSize}, count, columns, spacing)[0];

    const ClusterParts shown = partsOfKinds(parts, plans);
    std::vector<ClusterLayout> layouts;
    for (const QRectF& cell : equalCells(area, count, columns, spacing)) {
        const SlotPlan& plan = *plans[layouts.size()];
        const Arrangement arrangement = arrange(plans, plan, shown, usual);
        ClusterLayout& layout = layouts.emplace_back(ClusterLayout{.area = cell});
        const auto [nodeRoom, queueRoom] =
            layOutRows(layout, plans, plan, shown, arrangement.isWide);
        if (hasPlaces(plan, shown, usual.width())) {
            layOutPlaces(layout, plan, nodeRoom);
        } else {
            layOutNodes(layout, plan, shown, arrangement, nodeRoom);
        }
        layout.queue = podGridIn(queueRoom, plan.queueSlotCount, arrangement.queueColumns, 0);
        layout.queue.bounds.moveCenter(queueRoom.center());
    }
    return layouts;
}

} // namespace rollscope::views
