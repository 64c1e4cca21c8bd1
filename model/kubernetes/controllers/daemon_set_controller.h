#pragma once

#include "model/kubernetes/controllers/pod_controller.h"
#include "model/kubernetes/scheduler/daemon_placement.h"

#include <map>
#include <memory>
#include <set>
#include <vector>

namespace rollscope::kubernetes {

/// Keeps a Pod on each eligible node, and replaces them node by node. A sync looks only at the
/// nodes that have changed, so its cost does not grow with the cluster.
class DaemonSetController : public PodController {
public:
    explicit DaemonSetController(Simulation& simulation);
    void notice(const Event& event) override;

private:
    /// The active Pods of one node (findUpdatedPodsOnNode), the oldest first.
    struct NodePods {
        std::vector<PodId> updated;
        std::vector<PodId> old;
    };

    struct NodeEntry {
        Eligibility eligibility = Eligibility::None;
        std::vector<PodId> pods; ///< terminating ones too
    };

    /// One DaemonSet's nodes, sorted by what its rolling update needs to know.
    struct State {
        std::shared_ptr<const PodTemplate> pod; ///< for its new Pods; null after a new template
        std::map<NodeId, NodeEntry> nodes;
        std::set<NodeId> changed;
        std::set<NodeId> eligible;
        std::set<NodeId> done;         ///< eligible, with one Pod that is updated and available
        std::set<NodeId> unavailable;  ///< they have or need a Pod, and none is available
        std::set<NodeId> surging;      ///< with more than one active Pod
        std::set<NodeId> oldAvailable; ///< with only an old Pod
        std::set<NodeId> oldUnavailable;
        std::set<NodeId> refused; ///< their Pod could not be created
        int podsNamed = 0;
    };

    void syncPods(const Workload& workload) override;
    RolloutWait waitOf(const Workload& workload) override;
    bool countsLiveRevisions() const override { return true; }

    NodePods podsOn(const Workload& workload, const NodeEntry& node) const;
    void updateEligibility(const Workload& workload, State& state);
    void manageNode(const Workload& workload, State& state, NodeId id);
    void updateNodeSets(const Workload& workload, State& state, NodeId id) const;
    void replaceWithoutSurge(const Workload& workload, State& state);
    void replaceWithSurge(const Workload& workload, State& state);
    void createOn(const Workload& workload, State& state, NodeId id);

    std::map<WorkloadId, State> m_states;
};

} // namespace rollscope::kubernetes
