#pragma once

#include "model/base/ids.h"
#include "model/base/name_index.h"
#include "model/base/table.h"
#include "model/kubernetes/api/objects.h"
#include "model/kubernetes/cluster/object_store.h"
#include "model/kubernetes/cluster/pod.h"
#include "model/kubernetes/cluster/simulator_state.h"
#include "model/kubernetes/cluster/workloads.h"

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

struct NodeState {
    NodeId id{};
    std::shared_ptr<const Node> object; ///< with the taints that it has now
    bool unreachable = false;           ///< the control plane has noticed that it is down
    EventId healthEvent = noEvent;
    Time healthSince = setupTime; ///< when it became unreachable, or came back
    std::vector<PodId> pods;      ///< in order of binding, terminating ones too
    Resources requested;          ///< by those Pods, without "pods"
    std::set<std::string, std::less<>> images;
    bool draining = false;
    bool deleted = false; ///< kubectl no longer lists it; it stays here, cordoned and empty
    Time created = setupTime;

    const std::string& name() const { return object->meta.name; }
    /// The amount requested on this node. For "pods", the number of Pods.
    Amount used(std::string_view resource) const;
    Amount free(std::string_view resource) const;
};

/// A node that the node autoscaler has asked for, and that has not joined yet.
struct UpcomingNode {
    std::shared_ptr<const Node> object;
    std::size_t group = 0; ///< in Track::nodeGroups
    Time requested = 0s;
    Time due = 0s;
};

/// What Kubernetes knows of the cluster at one point in a trace. Only events change it. Removed
/// Pods and revisions stay in their tables, marked `gone` or `deleted`.
struct Frame {
    Time now = 0s;
    WorkloadId focus{};

    Table<NodeId, NodeState> nodes;
    Table<WorkloadId, Workload> workloads;
    Table<RevisionId, Revision> revisions;
    Table<PodId, Pod> pods;
    NameIndex<NodeId> nodeNames;
    NameIndex<WorkloadId> workloadNames;
    std::set<PodId> pendingPods;
    std::vector<UpcomingNode> upcomingNodes;
    std::map<NodeId, std::vector<PodId>> nominatedPods; ///< only nodes that have some
    std::map<const PodTemplate*, int> chargedPods;      ///< those that quotas count, by template
    ObjectStore objects;                                ///< every other kind
    ObjectStore deletedObjects;                         ///< a Service in here selects nothing
    ObjectStore initial;                                ///< `objects` as they were at t = 0

    SimulatorState simulator; ///< may be empty

    bool isSimulated() const { return simulator.track != nullptr && !simulator.isRecorded; }
    // Without simulator state, these give an empty track, an unknown process, and false.
    const Track& track() const;
    const Program& programOf(const Pod& pod, std::size_t container) const;
    const Program& mainProgramOf(const Pod& pod) const;
    bool isRouted(const Pod& pod) const { return isSimulated() && simulator.pods[pod.id].routed; }
    /// Whether the node is unreachable, or is down and the control plane has not noticed yet.
    bool isDown(NodeId node) const;

    const Workload& focused() const { return workloads[focus]; }

    void addNode(const std::shared_ptr<const Node>& object);
    void addWorkload(const std::shared_ptr<const WorkloadObject>& object);

    // Each gives null if there is none. An empty namespace matches any.
    const NodeState* findNode(std::string_view name) const;
    /// The name may begin with the kind, as in "StatefulSet/db".
    const Workload* findWorkload(std::string_view name, std::string_view namespaceName = {}) const;
    const Workload* findWorkload(const WorkloadObject& version) const;
    const Workload* findTarget(const Autoscaler& autoscaler) const;
    const Revision* ownerOf(const Pod& pod) const;

    template <typename Kind>
    std::vector<const Kind*> all() const
    {
        std::vector<const Kind*> found;
        found.reserve(objects.ofKind<Kind>().size());
        for (const Object& object : objects.ofKind<Kind>()) {
            found.push_back(std::get<std::shared_ptr<const Kind>>(object).get());
        }
        return found;
    }

    template <typename Kind>
    const Kind* find(std::string_view name, std::string_view namespaceName) const
    {
        return objects.find<Kind>(name, namespaceName);
    }
};

/// Whether one of that workload's revisions made the Pod.
bool belongsTo(const Frame& frame, const Pod& pod, WorkloadId workload);

/// Whether one of its containers runs, and waits for its image's `exclusive` lock.
bool awaitsLock(const Frame& frame, const Pod& pod);

/// Whether its containers are ready, and it has a readiness gate that nothing will set.
bool awaitsUnsetGate(const Frame& frame, const Pod& pod);

/// Whether the Pod is not Ready because something went wrong, rather than because it needs time.
bool isFailing(const Frame& frame, const Pod& pod);
bool hasFailingPod(const Frame& frame);

/// Where a Service's port sends to; nothing if it names a port that the Pod lacks.
std::optional<int> targetPortOf(const ServicePort& port, const Pod& pod);

/// The workload's Pods that exist, terminating ones too, by revision and then by age.
std::vector<const Pod*> podsOf(const Frame& frame, const Workload& workload);
/// The workload's revisions in ascending order of number.
std::vector<RevisionId> revisionsByNumber(const Frame& frame, const Workload& workload);

/// The highest number among the workload's revisions; 0 if it has none.
int latestRevisionNumber(const Frame& frame, const Workload& workload);

/// The revisions that revisionHistoryLimit has deleted while their Pods are still terminating.
std::vector<RevisionId> deletedRevisionsWithPods(const Frame& frame, const Workload& workload);

/// How a running container will stop, if the kubelet begins at this time (killContainer).
/// A sidecar gets no SIGTERM before `turn`, unless the grace period ends first.
StopPlan planStop(const Container& spec, const Program& program, Time began, Duration grace,
                  Time turn);

/// When a deleted Pod will be removed, even if the kubelet has not begun to stop it yet. Returns
/// `never` while its node is down, or without simulator state.
Time expectedExit(const Frame& frame, const Pod& pod);

} // namespace rollscope::kubernetes
