#pragma once

#include "views/common/pod_group.h"
#include "views/pods/lanes.h"

namespace rollscope::views {

struct LaneLayout {
    Lane lane;
    QRectF rect;
    QRectF title;
    QRectF name; ///< empty where there is no room for it
    QRectF wants;
    QRectF podArea;
    double typeSize = 15;
    PodGroup pods;
};

struct LaneStack {
    std::vector<LaneLayout> lanes;
    QRectF vacancy;              ///< beside a lone lane, the place that a second will take
    bool hasLostHistory = false; ///< revisionHistoryLimit has deleted a ReplicaSet
    std::vector<PodId> spotlight;
};

/// How many full lanes fit.
int mostLanes(double height);

/// The height at which the lanes' Pods are cards of the usual size, or chips if they are many.
double wantedHeight(std::span<const Lane> lanes, int leastLanes, double width);

/// A place is kept for `leastLanes` full lanes, even while there are fewer.
LaneStack layOutLanes(const TrackMoment& moment, std::vector<Lane> lanes, int leastLanes,
                      const QRectF& area);

} // namespace rollscope::views
