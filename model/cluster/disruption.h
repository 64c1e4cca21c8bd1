#pragma once

#include "model/cluster/frame.h"

#include <optional>
#include <vector>

namespace rollscope {

struct BudgetStatus {
    int expected = 0; ///< replicas of the controllers whose Pods it selects
    int required = 0;
    int healthy = 0; ///< Ready and not terminating

    int allowed() const { return std::max(healthy - required, 0); }
};

BudgetStatus budgetStatus(const Frame& frame, const DisruptionBudget& budget);

struct Eviction {
    PodId pod{};
    const DisruptionBudget* refusedBy = nullptr;
    BudgetStatus status; ///< of that budget, after the evictions before this one
};

/// The kind of controller that made a Pod, as "ReplicaSet" or "DaemonSet"; empty if none did.
std::string controllerKind(const Frame& frame, const Pod& pod);

/// What evicting each of a node's Pods in turn would meet (EvictionREST). DaemonSet Pods stay.
std::vector<Eviction> planEvictions(const Frame& frame, NodeId node);

} // namespace rollscope
