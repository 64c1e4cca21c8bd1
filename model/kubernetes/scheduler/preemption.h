#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <optional>
#include <vector>

namespace rollscope::kubernetes {

class FilterChain;

/// A node that would take a Pod, and the Pods that would have to go.
struct PreemptionCandidate {
    NodeId node{};
    std::vector<PodId> victims; ///< the most important first
    int brokenBudgets = 0;      ///< victims whose loss would break a disruption budget
};

/// The first rule that puts one candidate before another (pickOneNodeForPreemption).
enum class PreemptionRule { Budgets, HighestPriority, PrioritySum, LatestStart, Tie };

struct PreemptionPlan {
    std::vector<PreemptionCandidate> candidates; ///< the chosen one first; empty if none helps
    PreemptionRule rule = PreemptionRule::Tie;   ///< between the first two
    std::size_t workUnits = 0;
};

/// Whether its class allows preemption, and some Pod has a lower priority.
bool outranksSomePod(const Frame& frame, const Pod& pod);

/// Whether a victim is still terminating on its nominated node, so that it preempts no more
/// (PodEligibleToPreemptOthers). `filters` are those of the cycle that has just failed.
bool awaitsVictims(const Frame& frame, const Pod& pod, const FilterChain& filters);

/// Tries each node without its Pods of lower priority (DryRunPreemption). It leaves `filters` as it
/// found them.
PreemptionPlan planPreemption(const Frame& frame, const Pod& pod, FilterChain& filters);

} // namespace rollscope::kubernetes
