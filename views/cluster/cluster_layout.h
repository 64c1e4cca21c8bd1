#pragma once

#include "model/input/view_kind.h"
#include "views/cluster/slot_plan.h"

#include <QRectF>

#include <set>
#include <span>
#include <vector>

namespace rollscope::views {

using ClusterParts = std::set<ViewPart>;

/// What fits on a Pod, from least to most.
enum class PodDetail {
    Counted, ///< too small to draw; a bar shows how many there are
    Dot,
    Version,
    ShortStatus,
    Status,
};

PodDetail podDetailFor(const QSizeF& size);

/// Equal slots in rows, filled from the bottom left.
struct PodGrid {
    QRectF room;
    QRectF bounds; ///< of the slots, within `room`
    QSizeF cell;
    double gap = 0;
    int columns = 1;
    int rows = 1;

    /// A slot past the last gives the last.
    QRectF rect(int slot) const;
    PodDetail detail() const { return podDetailFor(cell); }
};

/// The card of a node or a pool. A row that has no room is empty.
struct NodeLayout {
    QRectF card;
    QRectF header;
    QRectF statusLine;
    std::vector<QRectF> bars; ///< one for each resource that is drawn
    PodGrid pods;
    int row = 0; ///< counted from the bottom
};

/// The card of one ordinal of a StatefulSet.
struct PlaceLayout {
    int ordinal = 0;
    QRectF card;
    QRectF header;
    QRectF pod;
    QRectF disk; ///< empty without claim templates
};

struct WorkloadLayout {
    QRectF card;
    QRectF heading;                ///< the part of the card above the gauge, if that is inside
    std::vector<QRectF> revisions; ///< by column; empty if they have no room
};

/// The rectangles of one track, which are the same at every position. A part that has no room has
/// an empty rectangle.
struct ClusterLayout {
    QRectF area;

    QRectF autoscaler;
    std::vector<WorkloadLayout> workloads;
    QRectF gauge;
    bool gaugeHasCard = false;
    QRectF scheduler;
    QRectF schedulerTitle;
    QRectF schedulerNote;
    PodGrid queue; ///< in the scheduler, or else in `gap`
    QRectF gap;    ///< the free strip above the nodes, in which arrows curve
    const NodeGrouping* grouping = nullptr;
    bool isPooled = false;
    std::vector<NodeLayout> nodes; ///< parallel to the grouping's groups; empty if places are drawn
    std::vector<PlaceLayout> places;
    double nodeGap = 0;
    QRectF service;

    const NodeLayout& cardOf(NodeId node) const;
    /// Null unless the Pod is drawn in a place.
    const PlaceLayout* placeOf(const Pod& pod, const SlotPlan& plan) const;
    /// The card that a Pod is on, or else the queue's room.
    QRectF roomOf(const Pod& pod, const SlotPlan& plan) const;
    /// The slot of a Pod in its place, on its node, or in the queue. Empty if it is not drawn.
    QRectF rectOf(const Pod& pod, const SlotPlan& plan) const;
};

/// The parts that are shown unless a chapter lists its own.
ClusterParts defaultClusterParts(std::span<const SlotPlan* const> plans);

/// Lays out one track for each plan, with room for these parts. Which row and column a node or a
/// Pod is in does not depend on the size of `area`, only on whether it is upright.
std::vector<ClusterLayout> layOutCluster(std::span<const SlotPlan* const> plans,
                                         const ClusterParts& parts, const QRectF& area);

} // namespace rollscope::views
