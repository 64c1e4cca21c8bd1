#pragma once

#include "model/base/ids.h"
#include "model/base/name_index.h"
#include "model/kubernetes/api/objects.h"
#include "model/kubernetes/cluster/object_store.h"
#include "model/kubernetes/cluster/pod.h"
#include "model/kubernetes/cluster/track.h"
#include "model/kubernetes/cluster/workloads.h"

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

enum class NodeHealth {
    Healthy,
    Silent,      ///< down, but the control plane has not noticed yet
    Unreachable, ///< the control plane has noticed, and has tainted it
};

struct NodeState {
    NodeId id{};
    std::shared_ptr<const Node> object; ///< with the taints that it has now
    NodeHealth health = NodeHealth::Healthy;
    Time healthSince = setupTime;
    std::vector<PodId> pods; ///< in order of binding, terminating ones too
    Resources requested;     ///< by those Pods, without "pods"
    std::set<std::string, std::less<>> images;
    bool draining = false;

    const std::string& name() const { return object->meta.name; }
    /// The amount requested on this node. For "pods", the number of Pods.
    Amount used(std::string_view resource) const;
    Amount free(std::string_view resource) const;
};

/// A container that holds an `exclusive` lock.
struct LockHolder {
    PodId pod{};
    int container = 0;
};

/// The state of the whole cluster at one point in a trace. Only events change it. Removed Pods and
/// revisions stay in their tables, marked `gone` or `deleted`.
struct Frame {
    std::shared_ptr<const Track> track;
    Time now = 0s;
    WorkloadId focus{};

    Table<NodeId, NodeState> nodes;
    Table<WorkloadId, Workload> workloads;
    Table<RevisionId, Revision> revisions;
    Table<PodId, Pod> pods;
    NameIndex<NodeId> nodeNames;
    NameIndex<WorkloadId> workloadNames;
    std::set<PodId> pendingPods;
    std::map<const PodTemplate*, int> chargedPods; ///< those that quotas count, by template
    ObjectStore objects;                           ///< every other kind
    ObjectStore initial;                           ///< the workloads and Services of t = 0

    std::map<std::string, LockHolder, std::less<>> locks;
    std::set<std::string, std::less<>> dependenciesAway;
    std::set<std::string, std::less<>> deletedImages;
    double requestsPerSecond = 0;

    const Workload& focused() const { return workloads[focus]; }

    void addNode(const std::shared_ptr<const Node>& object);
    void addWorkload(const std::shared_ptr<const WorkloadObject>& object);

    // Each gives null if there is none. An empty namespace matches any.
    const NodeState* findNode(std::string_view name) const;
    const Workload* findWorkload(std::string_view name, std::string_view namespaceName = {}) const;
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
bool awaitsLock(const Pod& pod);

/// Whether the container's program has loaded and can serve, warm or not.
bool canServe(const ContainerStatus& container);

/// Where a Service's port sends to; nothing if it names a port that the Pod lacks.
std::optional<int> targetPortOf(const ServicePort& port, const Pod& pod);

/// The workload's revisions in ascending order of number.
std::vector<RevisionId> revisionsByNumber(const Frame& frame, const Workload& workload);

/// The revisions that revisionHistoryLimit has deleted while their Pods are still terminating.
std::vector<RevisionId> deletedRevisionsWithPods(const Frame& frame, const Workload& workload);

/// How a running container will stop, if the kubelet begins at this time (killContainer).
StopPlan planStop(const Container& spec, const ContainerStatus& status, Time began, Duration grace);

/// When a deleted Pod will be removed, even if the kubelet has not begun to stop it yet. Returns
/// `never` while its node is down.
Time expectedExit(const Frame& frame, const Pod& pod);

} // namespace rollscope::kubernetes
