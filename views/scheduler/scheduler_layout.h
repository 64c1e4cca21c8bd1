#pragma once

#include "views/common/scroll_region.h"
#include "views/common/segmented_control.h"
#include "views/scheduler/node_table.h"

#include <array>

namespace rollscope::views {

struct ResourceGauge {
    std::string resource;
    QString sumText;
    QRectF label;
    QRectF sum;   ///< empty if there is no room for it
    QRectF bar;   ///< its full width is the node's allocatable amount
    QRectF reach; ///< the bar plus space for a request that does not fit
};

struct ScoreSegment {
    std::size_t column = 0;
    QRectF rect;
};

struct NodeRow {
    NodeId node{};
    QRectF panel;
    QRectF name;
    std::vector<ResourceGauge> gauges;
    QRectF verdict;
    QRectF score;
    QRectF preemption; ///< in place of the score, if the attempt preempts
    std::vector<ScoreSegment> segments;
    QRectF total;
    QRectF slot; ///< for the Pod, on the node that wins
};

struct AttemptRow {
    std::size_t index = 0; ///< in the log
    QRectF rect;
};

struct SchedulerLayout {
    QRectF podCard;
    QRectF podTitle;
    QRectF podGlyph;
    QRectF podFacts;
    QRectF podLabels; ///< for a chapter's labels on anything but nodes
    QRectF listTitle;
    std::vector<AttemptRow> attempts;

    QRectF nodesCard;
    TrackSwitch trackSwitch;
    QRectF nodesTitle;
    std::array<QRectF, 3> headings; ///< in the order of SchedulingPhase
    std::vector<QRectF> groupChips; ///< one per verdict group, if the nodes do not all fit
    std::vector<NodeRow> rows;
    QRectF belowRows;
    QRectF footer;
    QRectF nodeLabels;
};

/// The scroll positions of the view's two lists.
struct SchedulerScroll {
    ScrollRegion attempts;
    ScrollRegion nodes;
};

inline constexpr double podFactHeight = 23;

/// `listed` is how many attempts of the log may be shown.
SchedulerLayout layOutScheduler(const Scene& scene, const NodeTable& table, std::size_t listed,
                                const QRectF& area, SchedulerScroll& scroll);

/// The chapter's labels on nodes, or its other labels.
std::vector<ShownLabel> schedulerLabels(const Scene& scene, bool areOnNodes);

/// "60 Insufficient cpu"
QString groupLabel(const VerdictGroup& group);
QFont noFitFont();

} // namespace rollscope::views
