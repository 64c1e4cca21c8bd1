#pragma once

#include "model/simulation/analysis/pod_lives.h"
#include "model/simulation/analysis/summary.h"

#include <optional>
#include <vector>

namespace rollscope::simulation {

/// The time that a Pod spends in a lane. Its PodLife has its states during that time.
struct Stay {
    PodId pod{};
    Interval during;
    Time started = 0s; ///< when its first container starts
};

/// One GPU or MIG slice. For a resource that is not a device, one slot for a Pod on a node.
struct CapacityLane {
    std::optional<NodeId> node; ///< nothing for a slot in the scheduler's queue
    int number = 0;             ///< on its node, or in the queue
    std::vector<Stay> stays;    ///< in order of time; no two overlap
};

struct CapacityLanes {
    bool areDevices = false;
    std::vector<CapacityLane> waiting;
    std::vector<CapacityLane> held; ///< node by node
};

/// Assigns Pods to lanes. Kubernetes does not say which device a Pod gets, so it gets the first
/// free one.
CapacityLanes capacityLanes(const Trace& trace, const Table<PodId, PodLife>& lives,
                            std::string_view resource);

} // namespace rollscope::simulation
