#pragma once

#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/trace/event.h"

#include <map>
#include <set>
#include <vector>

namespace rollscope::kubernetes {

/// Counts the active Pods of a ReplicaSet on each node. It begins when it is first asked about that
/// ReplicaSet, and then follows the changes.
class PodsPerNode {
public:
    /// Call it for every change of every Pod.
    void follow(const Frame& frame, const Pod& pod);

    /// The ReplicaSet's counts, indexed by node. Empty if it has no bound Pod.
    const std::vector<int>& countReplicaSet(const Frame& frame, RevisionId replicaSet);
    /// The counts of all of a Deployment's ReplicaSets, with an entry for every node.
    std::vector<int> countDeployment(const Frame& frame, WorkloadId deployment);
    /// If not, all of its Pods have the same deletion cost.
    bool hasEditedPod(RevisionId replicaSet) const { return m_edited.contains(replicaSet); }

private:
    struct Spread {
        std::vector<int> byNode;
        int total = 0;
    };

    static void add(Spread& spread, const Frame& frame, NodeId node, int pods);

    std::map<RevisionId, Spread> m_spreads;
    std::set<RevisionId> m_edited;
    std::vector<bool> m_isCounted; ///< by Pod
};

struct PodToDelete {
    PodId pod{};
    DeleteReason reason = DeleteReason::NoneKept;
};

struct DeletionChoice {
    std::vector<PodToDelete> victims;
    std::size_t workUnits = 0; ///< Pods and nodes examined
};

/// The Pods that a ReplicaSet deletes when it scales down, in order (ActivePodsWithRanks).
/// Kubernetes breaks ties at random; this takes the Pod that was bound last, then created last.
DeletionChoice choosePodsToDelete(const Frame& frame, const Revision& replicaSet,
                                  PodsPerNode& podsPerNode, int count);

} // namespace rollscope::kubernetes
