#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <optional>
#include <vector>

namespace rollscope::kubernetes {

struct DisruptionStatus {
    int expected = 0; ///< the Pods that it selects, or their controllers' replicas; 0 if unknown
    int required = 0;
    int healthy = 0; ///< Ready and not terminating

    int allowed() const { return expected > 0 ? std::max(healthy - required, 0) : 0; }
};

DisruptionStatus disruptionStatus(const Frame& frame, const DisruptionBudget& budget);

/// The budgets that select a Pod. With more than one, it cannot be evicted at all.
std::vector<const DisruptionBudget*> disruptionBudgetsOf(const Frame& frame, const Pod& pod);

struct Eviction {
    PodId pod{};
    const DisruptionBudget* refusedBy = nullptr;
    DisruptionStatus status; ///< of that budget, after the evictions before this one
    bool hasSeveralBudgets = false;
};

/// The kind of controller that made a Pod, as "ReplicaSet" or "DaemonSet"; empty if none did.
std::string controllerKind(const Frame& frame, const Pod& pod);

/// Whether the kubelet runs the Pod from a file on its node, so the API server cannot stop it.
bool isStaticPod(const Frame& frame, const Pod& pod);

/// Whether a drain skips the Pod, as it does static Pods and DaemonSet Pods.
bool isSkippedByDrain(const Frame& frame, const Pod& pod);

/// Predicts the result of evicting each of a node's Pods in turn (EvictionREST).
std::vector<Eviction> planEvictions(const Frame& frame, NodeId node);

} // namespace rollscope::kubernetes
