#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <map>
#include <vector>

namespace rollscope::kubernetes {

/// Counts the active Pods of each ReplicaSet on each node, updated incrementally.
class PodCensus {
public:
    void follow(const Frame& frame, const Pod& pod);

    /// The ReplicaSet's counts, indexed by node. Empty if it has no bound Pod.
    const std::vector<int>& of(ReplicaSetId replicaSet) const;
    /// The counts of all of a Deployment's ReplicaSets, with an entry for every node.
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
