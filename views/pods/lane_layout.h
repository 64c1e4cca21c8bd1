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
    QRectF vacancy;              ///< space reserved for a second lane, if there is only one
    bool hasLostHistory = false; ///< revisionHistoryLimit has deleted a ReplicaSet
    std::vector<PodId> spotlight;
};

/// How many expanded lanes fit in this height.
int mostLanes(double height);

/// The height that shows the Pods as cards of the usual size, or as chips if there are many.
double wantedHeight(std::span<const Lane> lanes, int leastLanes, double width);

/// Reserves space for `minLanes` expanded lanes, even if there are fewer.
LaneStack layOutLanes(const TrackMoment& moment, std::vector<Lane> lanes, int leastLanes,
                      const QRectF& area);

} // namespace rollscope::views
