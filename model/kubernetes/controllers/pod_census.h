#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <map>
#include <vector>

namespace rollscope::kubernetes {

/// How many active Pods each ReplicaSet has on each node, kept up as Pods come and go.
class PodCensus {
public:
    void follow(const Frame& frame, const Pod& pod);

    /// By node. Empty if it has none on any.
    const std::vector<int>& of(ReplicaSetId replicaSet) const;
    /// Likewise, over all of a Deployment's ReplicaSets. It always has every node.
    std::vector<int> of(const Frame& frame, DeploymentId deployment) const;

private:
    struct Spread {
        std::vector<int> byNode;
        int total = 0;
    };

    std::map<ReplicaSetId, Spread> m_spreads;
    std::vector<bool> m_isCounted; ///< by Pod
};

} // namespace rollscope::kubernetes
