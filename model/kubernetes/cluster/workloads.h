#pragma once

#include "model/base/ids.h"
#include "model/kubernetes/api/objects.h"
#include "model/kubernetes/api/resources.h"
#include "model/kubernetes/cluster/command.h"
#include "model/kubernetes/cluster/deployment_status.h"

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rollscope::kubernetes {

struct AutoscalerDecision;

struct PodCounts {
    int pending = 0;  ///< without a node
    int starting = 0; ///< bound and not Ready
    int ready = 0;
    int available = 0; ///< those of `ready` that have been so for minReadySeconds
    int terminating = 0;
    int running = 0; ///< with a running container, terminating or not

    int active() const { return pending + starting + ready; }
    int existing() const { return active() + terminating; }
    PodCounts& operator+=(const PodCounts& other);
    PodCounts& operator-=(const PodCounts& other);
    bool operator==(const PodCounts&) const = default;
};

/// Why the API server refuses to create a Pod or another object: a quota, or else a LimitRange.
struct CreationRefusal {
    struct Excess {
        std::string key; ///< "requests.memory"
        std::string resource;
        Amount requested = 0;
        Amount used = 0;
        Amount hard = 0;
        bool operator==(const Excess&) const = default;
    };

    std::string quota;
    std::vector<Excess> exceeded;
    std::vector<std::string> unspecified; ///< "limits.cpu for: api", if the Pod must set it first
    std::string limitRange;
    std::vector<std::string> violations; ///< of that LimitRange, in the API server's words
    bool isInvalid = false; ///< the LimitRange's defaults contradict what the Pod itself states

    /// "exceeded quota: team, requested: pods=1, used: pods=3, limited: pods=3"
    std::string message() const;
    /// "quota team" or "LimitRange defaults"
    std::string source() const;
    bool operator==(const CreationRefusal&) const = default;
};

/// The label and colour of one template of a workload. They stay when its revision number
/// changes.
struct Version {
    int hue = 0;       ///< counts the templates of one workload, or of one image repository
    std::string label; ///< its image tag, "v2"; a second template with that tag is "v2b"
};

/// One Pod template of a workload, with the Pods that were made from it.
struct Revision {
    RevisionId id{};
    WorkloadId owner{};
    std::string name;
    bool isReplicaSet = true; ///< else a ControllerRevision, which only stores the template
    std::shared_ptr<const PodTemplate>
        podTemplate; ///< a ReplicaSet's has the hash among its labels
    Version version;
    Time created = 0s;
    int number = 0;
    std::vector<int> formerNumbers; ///< the numbers that it had before each reuse
    Labels annotations;             ///< copied from the workload
    Duration minReady = 0s;
    int desired = 0;         ///< without a ReplicaSet, its active Pods
    std::vector<PodId> pods; ///< those that exist, oldest first
    PodCounts counts;
    std::shared_ptr<const CreationRefusal> refusal;
    EventId refusalEvent = noEvent;
    bool deleted = false;

    /// Empty if it has none.
    std::string changeCause() const;
    std::string_view kind() const { return isReplicaSet ? "ReplicaSet" : "ControllerRevision"; }
};

/// What a workload's controller is waiting for.
enum class RolloutWait {
    None,
    Paused,
    Bounds,    ///< maxSurge allows no new Pod, and maxUnavailable no deletion
    OldPods,   ///< Recreate waits until the last has gone
    NewPods,   ///< every size is final, and some Pods are not yet available
    Quota,     ///< a quota refuses the new revision
    Ordinal,   ///< one Pod of a StatefulSet must be available, or gone, before it goes on
    Partition, ///< the Pods that are still old are below it
    Deletion,  ///< under OnDelete, someone must delete the old Pods
};

struct StatefulSetStatus {
    /// The last revision that every Pod reached, which Kubernetes calls `currentRevision`.
    std::optional<RevisionId> settled;
};

/// A controller's object and its Pods, whatever its kind. Analyses, lessons and views read only
/// this.
struct Workload {
    WorkloadId id{};
    std::shared_ptr<const WorkloadObject> object;
    /// Its first template; null if a command created it.
    std::shared_ptr<const PodTemplate> initialTemplate;
    Value lastApplied;                 ///< what `kubectl apply` last sent since t = 0
    std::vector<RevisionId> revisions; ///< oldest first, without deleted ones
    std::optional<RevisionId> current; ///< the one that has its template, if one does
    PodCounts counts;                  ///< Pods of deleted revisions too

    bool deleted = false; ///< kubectl no longer lists it; it stays here, with no replicas
    RolloutWait wait = RolloutWait::None;
    bool rolledOut = false;              ///< its template has finished rolling out
    std::optional<Time> templateChanged; ///< last
    /// The command that last tried to change its template, if the API server refused it.
    std::shared_ptr<const RefusedWrite> refusedRelease;
    /// The Services that selected it at t = 0, as they are now.
    std::vector<std::shared_ptr<const Service>> services;
    /// The names of those that selected it too, but are meant for another port or other Pods.
    std::vector<std::string> unusedServices;
    /// What its HorizontalPodAutoscaler last decided; null if it has none.
    std::shared_ptr<const AutoscalerDecision> autoscaling;
    /// The last event of each kind.
    struct {
        EventId paused = noEvent;
        EventId resized = noEvent;
        EventId refusal = noEvent;
    } events;

    /// What only its kind has.
    std::variant<std::monostate, DeploymentStatus, StatefulSetStatus> status;

    const std::string& name() const { return object->meta.name; }
    int desired() const { return object->replicas; }
    Bounds bounds() const { return object->bounds(); }

    ConditionReasons conditions() const;
    /// When the progress deadline expires, or nullopt if it is not running.
    std::optional<Time> deadline() const;
    bool isPastDeadline() const;
    /// Whether its rollout goes on only when someone tells it to.
    bool isHeld() const;
    /// Why its template has no revision yet; null unless a quota refuses one.
    const std::shared_ptr<const CreationRefusal>& revisionRefusal() const;
};

inline const DeploymentStatus& deploymentStatus(const Workload& deployment)
{
    return std::get<DeploymentStatus>(deployment.status);
}

} // namespace rollscope::kubernetes
