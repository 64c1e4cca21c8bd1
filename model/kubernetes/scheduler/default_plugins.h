#pragma once

#include "model/kubernetes/scheduler/plugin.h"

#include <array>
#include <string_view>

namespace rollscope::kubernetes {

// Each factory returns null if its plugin does not apply to the Pod.
using FilterFactory = FilterPointer(const Frame& frame, const PodTemplate& pod);
using ScoreFactory = ScorePointer(const Frame& frame, const Pod& pod);

FilterFactory nodeNameFilter, cordonFilter, taintFilter, nodeAffinityFilter, hostPortFilter,
    resourceFilter, volumeFilter, volumeZoneFilter, spreadFilter, podAffinityFilter,
    noExecuteTaintFilter;
ScoreFactory taintScore, nodeAffinityScore, leastAllocatedScore, balanceScore, spreadScore,
    podAffinityScore;

/// In the order that they run (getDefaultPlugins). A node reports only the first that it fails.
inline constexpr std::array defaultFilters{
    &nodeNameFilter, &cordonFilter, &taintFilter,      &nodeAffinityFilter, &hostPortFilter,
    &resourceFilter, &volumeFilter, &volumeZoneFilter, &spreadFilter,       &podAffinityFilter,
};

/// The kubelet's admission checks. Only these apply to a Pod that sets nodeName.
inline constexpr std::array kubeletFilters{
    &nodeNameFilter, &resourceFilter, &nodeAffinityFilter, &hostPortFilter, &noExecuteTaintFilter,
};

struct ScoreEntry {
    std::string_view name;
    std::string_view title;
    int weight = 1;
    ScoreFactory* make = nullptr;
};

/// ImageLocality is left out: images have no size here, so it would give every node 0.
inline constexpr std::array defaultScores{
    ScoreEntry{"TaintToleration", "Taints", 3, taintScore},
    ScoreEntry{"NodeAffinity", "Node affinity", 2, nodeAffinityScore},
    ScoreEntry{"PodTopologySpread", "Spread", 2, spreadScore},
    ScoreEntry{"InterPodAffinity", "Pod affinity", 2, podAffinityScore},
    ScoreEntry{"NodeResourcesFit", "Room left", 1, leastAllocatedScore},
    ScoreEntry{"NodeResourcesBalancedAllocation", "Balance", 1, balanceScore},
};

std::vector<ContainerPort> heldHostPorts(const PodTemplate& pod);
/// Adds what some Pods of a template count as in the LeastAllocated score.
void addScoredRequests(Resources& total, const PodTemplate& pod, int pods);
/// The first taint that keeps the Pod off the node; null if there is none.
const Taint* untoleratedTaint(const Placement& placement, const Node& node);
bool isBlockedByCordon(const Placement& placement, const Node& node);
/// Nothing if there is no term, or the node meets one.
std::optional<WrongNodeLabels> unmetNodeTerms(std::span<const NodeSelectorTerm> terms,
                                              const Node& node);
/// The volume that a claim is bound to; null if none is given.
const PersistentVolume* volumeOf(const Frame& frame, const std::string& claim,
                                 const std::string& namespaceName);
/// Whether the node is in the volume's zone, and meets its node affinity.
bool canMount(const Node& node, const PersistentVolume& volume);
/// Nothing if the node meets both the nodeSelector and the required node affinity.
std::optional<WrongNodeLabels> unmetNodeRequirement(const Placement& placement, const Node& node);

} // namespace rollscope::kubernetes
