#pragma once

#include "model/input/read_nodes.h"
#include "model/input/scenario.h"

namespace rollscope::input {

struct GpuSupply {
    std::string resource;
    int count = 0;
};

struct FittedCluster {
    Nodes nodes;
    bool keepsPodsApart = false;
    std::vector<Object> companions; ///< stand in for Pods that an affinity wants beside it
    std::vector<std::string> companionsWanted; ///< those affinities' selectors
};

/// As few nodes as let all those Pods surge and drain, with the labels that they ask for.
/// With a supply, the nodes have just that many GPUs between them, and enough of all else.
FittedCluster fitCluster(const Demands& demands, const std::optional<GpuSupply>& supply);

/// Whether an object is one of a fitted cluster's companions.
bool isStandIn(const Object& object);

/// The device that a Deployment's Pods request; if they request none, NVIDIA's GPU.
std::string acceleratorOf(const Deployment& deployment);

} // namespace rollscope::input
