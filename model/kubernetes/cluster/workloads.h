#pragma once

#include "model/base/ids.h"
#include "model/kubernetes/api/objects.h"
#include "model/kubernetes/api/resources.h"
#include "model/kubernetes/cluster/command.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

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

/// The annotations `desired-replicas` and `max-replicas`, written with every change of size.
struct SizeAnnotations {
    int replicas = 0;
    int ceiling = 0;
    bool operator==(const SizeAnnotations&) const = default;
};

/// The label and colour of one template of a Deployment. They stay when its revision number
/// changes.
struct Version {
    int hue = 0;       ///< counts the templates of one Deployment, or of one image repository
    std::string label; ///< its image tag, "v2"; a second template with that tag is "v2b"
};

struct ReplicaSet {
    ReplicaSetId id{};
    DeploymentId owner{};
    std::string name;
    std::shared_ptr<const PodTemplate> podTemplate; ///< its labels have the template hash
    Version version;
    Time created = 0s;
    int revision = 0;
    std::vector<int> formerRevisions; ///< the numbers that it had before each reuse
    Labels annotations;               ///< copied from the Deployment
    Duration minReady = 0s;
    int desired = 0;
    SizeAnnotations stamp;
    std::vector<PodId> pods; ///< those that exist, oldest first
    PodCounts counts;
    std::shared_ptr<const CreationRefusal> refusal;
    bool deleted = false;

    /// Empty if it has none.
    std::string changeCause() const;
};

enum class Progress {
    NewReplicaSetCreated,
    FoundNewReplicaSet,
    ReplicaSetUpdated,
    NewReplicaSetAvailable,
    ProgressDeadlineExceeded,
    DeploymentPaused,
    DeploymentResumed,
    ReplicaSetCreateError,
};

std::string_view reasonName(Progress progress);

struct Conditions {
    bool available = false;
    std::optional<Progress> progressing;
    Time lastProgress = 0s; ///< the deadline counts from here
    bool replicaFailure = false;
    std::shared_ptr<const CreationRefusal> replicaSetRefusal; ///< while a quota refuses the new one

    /// Type and reason, as Kubernetes spells them.
    std::vector<std::pair<std::string_view, std::string_view>> reasons() const;
    bool operator==(const Conditions&) const = default;
};

/// What the Deployment controller is waiting for.
enum class RolloutWait {
    None,
    Paused,
    Bounds,  ///< maxSurge allows no new Pod, and maxUnavailable no deletion
    OldPods, ///< Recreate waits until the last has gone
    NewPods, ///< every size is final, and some Pods are not yet available
    Quota,   ///< a quota refuses the new ReplicaSet
};

struct DeploymentState {
    DeploymentId id{};
    std::shared_ptr<const Deployment> object;
    Value lastApplied;                     ///< what `kubectl apply` last sent since t = 0
    std::vector<ReplicaSetId> replicaSets; ///< oldest first, without deleted ones
    std::optional<ReplicaSetId> current;   ///< the one that has its template, if one does
    PodCounts counts;                      ///< Pods of deleted ReplicaSets too
    Conditions conditions;
    RolloutWait wait = RolloutWait::None;
    bool rolledOut = false;              ///< its template has finished rolling out
    std::optional<Time> templateChanged; ///< last
    /// The command that last tried to change its template, if the API server refused it.
    std::shared_ptr<const Command> refusedRelease;
    /// The Services that selected it at t = 0, as they are now.
    std::vector<std::shared_ptr<const Service>> services;
    /// The names of those that selected it too, but are meant for another port or other Pods.
    std::vector<std::string> unusedServices;

    /// When the progress deadline expires, or nullopt if it is not running.
    std::optional<Time> deadline() const;
};

} // namespace rollscope::kubernetes
