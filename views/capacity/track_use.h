#pragma once

#include "model/simulation/analysis/free_capacity.h"
#include "model/simulation/analysis/resource_use.h"
#include "views/charts/step_chart.h"
#include "views/common/pod_look.h"

namespace rollscope::views {

/// The usage of one resource over a whole track. It does not depend on the playhead.
struct TrackUsage {
    TrackUsage(const PlayedTrack& played, std::string name, const Theme& theme);

    std::string resource;
    UsageOverTime use;
    CapacityLanes lanes;
    Amount commonDivisor = 0; ///< every amount of the run is a multiple of it
    StepChart chart;          ///< stacked groups and the capacity line, in the units of Amount

    /// The totals in one frame. `use` has only the totals after all events at one time.
    UsageLevel levelIn(const Frame& frame) const;
    /// Nothing if the workload's Pods do not request the resource.
    std::optional<FreeCapacity> freeCapacityIn(const Frame& frame) const;
};

/// Whether the rollout has passed its progress deadline with Pods still Pending. Until then,
/// waiting is not shown as a failure.
bool isStalledWithPendingPods(const Frame& frame);

PodStyle styleOf(const UsageGroup& group);
/// "v2"; "others" for Pods that no workload owns.
QString versionWord(const UsageGroup& group);
/// "serving", "loading"
QString activityLabel(PodActivity use);

} // namespace rollscope::views
