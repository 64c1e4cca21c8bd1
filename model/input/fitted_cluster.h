#pragma once

#include "model/input/read_nodes.h"
#include "model/input/scenario.h"

namespace rollscope::input {

struct GpuSupply {
    std::string resource;
    int count = 0;
};

/// The cluster that is generated for a scenario that gives no nodes.
struct GeneratedCluster {
    NodeList nodes;
    bool keepsPodsApart = false;
    std::vector<Object> placeholderPods; ///< placeholders for Pods that a Pod affinity requires
    std::vector<std::string> placeholderSelectors; ///< the selectors of those affinities
};

/// Generates the fewest nodes that hold all the Pods, surge and terminating ones included, with the
/// labels that they select. With `supply`, the nodes have exactly that many GPUs in total, and
/// enough of every other resource.
GeneratedCluster generateCluster(const PeakDemands& demands,
                                 const std::optional<GpuSupply>& supply);

/// Whether an object is one of the placeholder Pods of a generated cluster.
bool isPlaceholderPod(const Object& object);

/// The device that a workload's Pods request; if they request none, NVIDIA's GPU.
std::string acceleratorOf(const WorkloadObject& workload);

} // namespace rollscope::input
