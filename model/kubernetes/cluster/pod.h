#pragma once

#include "model/base/ids.h"
#include "model/base/layers.h"
#include "model/base/time.h"
#include "model/kubernetes/api/pod_template.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

/// The scheduler's filters, in the order that it runs them.
enum class Filter {
    NodeUnschedulable,
    TaintToleration,
    NodeAffinity,
    NodePorts,
    NodeResourcesFit,
    VolumeRestrictions,
    VolumeBinding,
    VolumeZone,
    PodTopologySpread,
    InterPodAffinity,
};

/// Why a Pod could not be scheduled. Pods of one template that fail together share one instance.
struct FitFailure {
    struct Reason {
        Filter filter = Filter::NodeResourcesFit;
        std::string text;     ///< the scheduler's own words: "Insufficient cpu"
        std::string resource; ///< for NodeResourcesFit
        int nodes = 0;
        bool operator==(const Reason&) const = default;
    };

    int nodes = 0;
    std::vector<Reason> reasons;
    /// For a Pod that names its node, the kubelet's reason, "OutOfcpu", and its message.
    std::string rejection;
    std::string rejectionMessage;

    std::string reported; ///< the message of a real scheduler; there are no `reasons` then

    /// "0/3 nodes are available: 3 Insufficient cpu." (FitError.Error)
    std::string message() const;
    bool operator==(const FitFailure&) const = default;
};

enum class ContainerPhase {
    NotStarted,
    Pulling,
    PullBackOff,
    ConfigError, ///< a ConfigMap lacks a key that it needs
    Running,
    BackOff, ///< it exited, and waits for its restart
    Finished,
};

enum class ExitCause {
    Completed, ///< an init container did its work
    Stopped,   ///< it shut down after SIGTERM
    Killed,    ///< by SIGKILL, when the grace period ran out
    Crashed,
    BadConfig,
    OutOfMemory,
    NodeLost,
};

struct ContainerExit {
    Time at = 0s;
    Duration ranFor = 0s;
    ExitCause cause = ExitCause::Completed;
    std::optional<ProbeKind> failedProbe; ///< if a probe is why the kubelet stopped it
    Duration probedFor = 0s;              ///< then, from its start until that probe gave up
    std::string rejectedEnv;              ///< for BadConfig, "MODE=turbo"

    std::optional<int> reportedCode; ///< from a real kubelet

    int code() const;
    /// As Kubernetes names it: "Completed", "Error", "OOMKilled".
    std::string_view reason() const;
};

struct ContainerStatus {
    ContainerPhase phase = ContainerPhase::NotStarted;
    bool started = false; ///< its startup probe has passed, or it has none
    bool ready = false;
    bool inPostStart = false;
    Time since = 0s; ///< in this phase
    int restarts = 0;
    int failedPulls = 0;
    std::string missingConfig; ///< for ConfigError, "key MODE in ConfigMap default/settings"
    /// For ConfigError, the status that a real kubelet gave. `missingConfig` is then its message.
    std::string reportedReason;

    std::shared_ptr<const ContainerExit> lastExit; ///< null until it has exited

    bool isRunning() const { return phase == ContainerPhase::Running; }
    /// Whether the kubelet is waiting for its pull or its postStart hook.
    bool isBeingStarted() const { return phase == ContainerPhase::Pulling || inPostStart; }
};

/// A Pod's overall state, as all views and counts use it.
enum class PodStage { Pending, Starting, Ready, Terminating, Gone };

/// A ReadWriteOnce volume that another node has attached.
struct VolumeWait {
    std::string claim;
    PodId holder{};
    bool operator==(const VolumeWait&) const = default;
};

/// What a command can change in a Pod that exists.
struct PodEdit {
    Labels annotations;
    int deletionCost = 0;
    std::vector<std::string> schedulingGates;
    Labels labels{}; ///< they differ from the template's only where no selector looks
};

/// The place that a Pod is made for, if its controller has places. Its replacement takes the same.
struct PodSlot {
    std::optional<int> ordinal; ///< of a StatefulSet
    std::optional<NodeId> node; ///< the only one that may take a DaemonSet's Pod

    auto operator<=>(const PodSlot&) const = default;
};

struct Pod {
    PodId id{};
    std::string name;
    std::shared_ptr<const PodTemplate> podTemplate; ///< shared within a revision
    std::optional<RevisionId> owner;
    Time created = 0s;
    PodSlot slot;
    std::optional<NodeId> node;
    Time bound = 0s;
    std::shared_ptr<const FitFailure> unschedulable; ///< its last attempt, while it has no node
    std::optional<NodeId> nominatedNode; ///< where it has preempted, while it has no node
    std::shared_ptr<const PodEdit> edit; ///< null while it is as its template says
    std::optional<VolumeWait> volumeWait;

    std::vector<ContainerStatus> containers; ///< parallel to the template's
    Time readySince = 0s;
    std::vector<bool> gatesPassed;            ///< parallel to the template's readinessGates
    std::optional<Time> containersReadySince; ///< kept only for a Pod with readiness gates

    std::optional<Time> deleted;
    Duration gracePeriod = 0s;                  ///< once deleted
    std::optional<std::string> evictionBlocker; ///< the budget that keeps a drain from evicting it

    bool claimsMounted = false;
    bool ready = false;
    bool wasEverReady = false;
    bool available = false;
    bool isPreempted = false;
    bool gone = false; ///< after a forced deletion, its containers may still run

    /// The last event about it, and the last of each kind.
    struct {
        EventId any = noEvent;
        EventId bound = noEvent;
        EventId readiness = noEvent;
        EventId deleted = noEvent;
        EventId stopBegan = noEvent;
        EventId exited = noEvent;
    } events;

    PodStage stage() const;
    /// Counted by its revision (IsPodActive).
    bool isActive() const { return !deleted; }
    int priority() const { return podTemplate->priority.value; }
    int deletionCost() const { return edit ? edit->deletionCost : podTemplate->deletionCost; }
    const Labels& annotations() const
    {
        return edit ? edit->annotations : podTemplate->annotations;
    }
    const std::vector<std::string>& schedulingGates() const
    {
        return edit ? edit->schedulingGates : podTemplate->placement.gates;
    }
    /// Whether a scheduling gate keeps the scheduler from trying it.
    bool isGated() const { return !node && !schedulingGates().empty(); }
    bool hasRunningContainer() const;
    /// Whether a postStart hook keeps the kubelet from reporting and probing this container: its
    /// own, or that of a container that is started with it.
    bool awaitsPostStart(std::size_t container) const;
    /// The first of its readiness gates that has not passed.
    std::optional<int> awaitedGate() const;
    bool hasVolumes() const { return claimsMounted || podTemplate->claims.empty(); }
    /// Whether the Pod sets nodeName and that node's kubelet has rejected it.
    bool isRejected() const { return unschedulable && !unschedulable->rejection.empty(); }
    /// Its main container has started at least once, so its phase is no longer Pending.
    bool hasRun() const;
    int restarts() const;
    const ContainerStatus& mainContainer() const;
    /// The part of its name that tells it from the other Pods of its workload: the suffix of a
    /// generated name, such as "tp8vd", the end of a numbered one, such as "db-2", or the whole
    /// name of a bare Pod.
    std::string_view shortName() const;
};

/// The STATUS column of `kubectl get pods` (printPod).
std::string podStatusText(const Pod& pod, Time now);

} // namespace rollscope::kubernetes
