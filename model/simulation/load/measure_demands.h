#pragma once

#include "model/base/problem.h"
#include "model/input/scenario.h"

namespace rollscope::simulation {

/// Runs a track's script to find each workload's templates and peak number of Pods. If the track
/// has no nodes and the peak depends on timing, it is simulated with unlimited capacity. Reports
/// replica counts over the limit.
Demands measureDemands(const Track& track, Problems& problems);

} // namespace rollscope::simulation
