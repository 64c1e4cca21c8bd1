#pragma once

#include "model/simulation/analysis/capacity_lanes.h"
#include "model/simulation/analysis/free_room.h"
#include "model/simulation/analysis/resource_use.h"
#include "views/charts/step_chart.h"
#include "views/common/pod_look.h"

namespace rollscope::views {

/// One resource through the whole of one track. It does not depend on the playhead.
struct TrackUse {
    TrackUse(const PlayedTrack& played, std::string name, const Theme& theme);

    std::string resource;
    UseOverTime use;
    CapacityLanes lanes;
    Amount grain = 0; ///< every amount of the run is a multiple of it
    StepChart chart;  ///< the groups stacked and the line of the capacity, in the units of Amount

    /// The totals at a step, where `use` knows only how each instant ends.
    UseLevel levelIn(const Frame& frame) const;
    /// Nothing if the Deployment's Pods do not request the resource.
    std::optional<FreeRoom> roomIn(const Frame& frame) const;
};

/// Whether the rollout is past its deadline with Pods that no node takes. A wait is no harm until
/// then.
bool isStalledForRoom(const Frame& frame);

PodStyle styleOf(const UseGroup& group);
/// "v2"; "others" for Pods that no Deployment owns.
QString versionWord(const UseGroup& group);
/// "serving", "loading"
QString useWord(Use use);

} // namespace rollscope::views
