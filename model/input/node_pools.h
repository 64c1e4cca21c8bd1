#pragma once

#include "model/input/scenario.h"

namespace rollscope::input {

/// A set of identical generated nodes, and the workloads that can run on them.
struct NodePool {
    std::vector<Requirement> requirements; ///< on its nodes' labels
    std::vector<const PeakDemand*> members;
    std::map<std::string, int> domains; ///< how many values each topology key needs
    bool isPinned = false;       ///< its Pods select nodes or zones by name, so it is not shared
    bool keepsPodsApart = false; ///< by a required anti-affinity or a host port
};

/// Groups the workloads into the fewest pools that their selectors allow. The pools point into
/// `demands`.
std::vector<NodePool> poolsFor(const PeakDemands& demands);

/// Up to `count` values that a label may take: those that an `In` lists, else made-up ones.
std::vector<std::string> candidateLabelValues(const std::vector<Requirement>& requirements,
                                              const std::string& key, int count);

/// The fewest labels that meet the requirements, as far as any can.
Labels labelsSatisfying(const std::vector<Requirement>& requirements);

/// Whether some Pod of a demand matches a term of the Pod `owner`.
bool isMatchedBy(const PeakDemand& demand, const PodAffinityTerm& term, const PodTemplate& owner);

/// Amounts by resource. They are doubles because a sum may overflow an Amount.
using ResourceTotals = std::map<std::string, double, std::less<>>;

/// The largest request for each resource among a demand's templates, with `pods` set to 1.
Resources largestRequests(const PeakDemand& demand);

/// What each of `nodes` nodes needs so that all of a pool's Pods fit, however they are scheduled.
ResourceTotals roomPerNode(const NodePool& pool, int nodes);

/// The fewest nodes, no larger than clouds offer, that hold a pool's Pods. The resource `given` is
/// ignored.
int nodesToHold(const NodePool& pool, std::string_view given);

/// The most of a resource that a generated node has, unless a single Pod requests more.
double maxPerNode(std::string_view resource);

/// The smallest machine of a common size with at least these amounts.
Resources smallestMachineWith(const ResourceTotals& room);

} // namespace rollscope::input
