#pragma once

#include "model/simulation/analysis/pod_lives.h"
#include "model/simulation/analysis/summary.h"

#include <optional>
#include <vector>

namespace rollscope::simulation {

/// A Pod's time in a lane. Its life says what it does meanwhile.
struct Stay {
    PodId pod{};
    Interval during;
    Time started = 0s; ///< until its first container starts, it is only scheduled
};

/// One GPU or MIG slice; for a resource that is not counted in devices, one Pod's place on a node.
struct CapacityLane {
    std::optional<NodeId> node; ///< nothing for a place in the scheduler's queue
    int number = 0;             ///< on its node, or in the queue
    std::vector<Stay> stays;    ///< in order of time; no two overlap
};

struct CapacityLanes {
    bool areDevices = false;
    std::vector<CapacityLane> waiting;
    std::vector<CapacityLane> held; ///< node by node
};

/// Kubernetes does not say which device a Pod gets; here it is the first that is free.
CapacityLanes capacityLanes(const Trace& trace, const Table<PodId, PodLife>& lives,
                            std::string_view resource);

} // namespace rollscope::simulation
