#pragma once

#include "model/base/problem.h"
#include "model/input/scenario.h"

namespace rollscope::simulation {

/// Finds what a track's workloads become by running its script. If the track has no nodes and their
/// number depends on timing, it is simulated with unlimited room, to read how many Pods exist at
/// once. Reports more replicas than the limit.
Demands measureDemands(const Track& track, Problems& problems);

} // namespace rollscope::simulation
