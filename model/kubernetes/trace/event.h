#pragma once

#include "model/base/ids.h"
#include "model/base/layers.h"
#include "model/base/time.h"
#include "model/kubernetes/api/objects.h"
#include "model/kubernetes/cluster/command.h"
#include "model/kubernetes/cluster/frame.h"

#include <memory>
#include <optional>
#include <string>
#include <variant>

namespace rollscope::kubernetes {

/// What a guard decided, with what it measured. The kubectl lines that it runs follow as events.
struct GuardDecision {
    enum class Verdict {
        Hold,                 ///< pauses the rollout, to watch the new Pods
        Resume,               ///< resumes it
        RollBackErrors,       ///< errors stayed over the tolerance
        RollBackSlowStart,    ///< a new Pod took longer than maxReadySeconds
        RollBackSlowShutdown, ///< a terminating Pod is still busy late in its grace period
    };

    Verdict verdict = Verdict::Hold;
    int windows = 0; ///< in a row, healthy or failing
    double newErrorRate = 0;
    double oldErrorRate = 0;
    int queued = 0;
    std::optional<PodId> pod; ///< the slow or the terminating one
    Duration elapsed = 0s;    ///< since that Pod was created, or deleted
    int activeRequests = 0;   ///< on that Pod
};

/// The new ReplicaSet scales up within replicas + maxSurge (NewRSNewReplicas).
struct SurgeAllowance {
    Bounds bounds;
    int oldDesired = 0; ///< the sizes of the old ReplicaSets, which leave out terminating Pods
    int newDesired = 0;
    int grant = 0;
    bool operator==(const SurgeAllowance&) const = default;
};

/// Old Pods that are not available go first (cleanupUnhealthyReplicas).
struct UnhealthyCleanup {
    Bounds bounds;
    int totalDesired = 0;
    int newUnavailable = 0;
    int allowance = 0; ///< totalDesired - floor - newUnavailable
    bool operator==(const UnhealthyCleanup&) const = default;
};

/// Old Pods go while enough stay available (scaleDownOldReplicaSetsForRollingUpdate).
struct AboveMinAvailable {
    Bounds bounds;
    int oldAvailable = 0;
    int newAvailable = 0;
    int allowance = 0; ///< all available - floor
    bool operator==(const AboveMinAvailable&) const = default;
};

/// A change of replicas in mid-rollout is shared out by size (GetReplicaSetProportion).
struct ProportionalShare {
    Bounds bounds;
    int previousMaxReplicas = 0; ///< this ReplicaSet's `max-replicas`
    int delta = 0;               ///< to share among all
    int leftover = 0;            ///< the rounding remainder, given to the largest
    bool operator==(const ProportionalShare&) const = default;
};

enum class SimpleResizeReason {
    FollowsReplicas, ///< the only ReplicaSet with Pods, or a new one that is over replicas
    NewIsFull,       ///< the new ReplicaSet has all the replicas available, so the old go
    RecreateDown,
    RecreateUp,
};

/// A dump or a log gives no reason.
struct ObservedResize {
    bool operator==(const ObservedResize&) const = default;
};

using ResizeReason = std::variant<ObservedResize, SurgeAllowance, UnhealthyCleanup,
                                  AboveMinAvailable, ProportionalShare, SimpleResizeReason>;

// Commands, faults and guards

struct CommandRan {
    std::shared_ptr<const Command> command;
    bool byGuard = false;
    Place place; ///< of its script entry
};

struct FaultInjected {
    Fault fault;
    std::optional<PodId> pod; ///< the one that hangs
    Place place;
};

struct GuardDecided {
    std::shared_ptr<const GuardDecision> decision;
};

// The API server

/// A workload was updated, or created if `previous` is null.
struct WorkloadWritten {
    WorkloadId workload{};
    std::shared_ptr<const WorkloadObject> object;
    std::shared_ptr<const WorkloadObject> previous;
    Value applied; ///< what `kubectl apply` sent, with the fields that the API server dropped
    bool templateChanged = false;
    std::optional<RevisionId> current; ///< the revision that already has its template
    bool isDeletion = false;           ///< `object` then has no replicas
};

struct NodeWritten {
    NodeId node{};
    std::shared_ptr<const Node> object;
    Value applied{};
    bool isDeletion = false;    ///< `object` is then cordoned
    bool isProvisioned = false; ///< an upcoming node joins
};

struct ObjectWritten {
    Object object;
    Value applied{};
    bool isDeletion = false;   ///< a Service in `object` then selects nothing
    bool byController = false; ///< and not by a command
};

struct PodEdited {
    PodId pod{};
    std::shared_ptr<const PodEdit> edit;
};

struct DrainChanged {
    NodeId node{};
    bool draining = false;
};

struct EvictionRefused {
    PodId pod{};
    std::string budget;
    int healthy = 0;
    int required = 0;
    bool hasSeveralBudgets = false; ///< the request fails, and is not tried again
};

// A workload's controller

/// A new revision has no Pods. For a ReplicaSet, a RevisionResized follows if maxSurge allows.
struct RevisionCreated {
    std::shared_ptr<const Revision> revision;
    SizeAnnotations sizeAnnotations;
};

/// The current revision takes the next number. A ReplicaSet also takes the workload's annotations
/// and minReadySeconds.
struct RevisionReused {
    RevisionId revision{};
    int fromNumber = 0;
    int toNumber = 0;
};

/// If `from` equals `to`, only the ReplicaSet's size annotations change.
struct RevisionResized {
    RevisionId revision{};
    int from = 0;
    int to = 0;
    SizeAnnotations sizeAnnotations;
    ResizeReason reason;
};

struct RevisionDeleted {
    RevisionId revision{};
    int oldRevisions = 0; ///< before this round of trimming
    int limit = 0;
    bool byCommand = false; ///< and not by the limit, so it may still have Pods
};

struct ConditionsChanged {
    WorkloadId workload{};
    Conditions from;
    Conditions to;

    bool passesDeadline() const;
};

struct RolloutWaits {
    WorkloadId workload{};
    RolloutWait wait = RolloutWait::None;
};

/// Every Pod of a StatefulSet has reached this revision, or it is the first.
struct RevisionSettled {
    RevisionId revision{};
};

/// The number of nodes that should have a DaemonSet's Pod.
struct EligibleNodesChanged {
    WorkloadId workload{};
    int nodes = 0;
};

struct RolloutCompleted {
    WorkloadId workload{};
};

// The controller that owns Pods

struct PodCreated {
    PodId pod{};
    std::string name;
    std::optional<RevisionId> owner;
    std::shared_ptr<const PodTemplate> podTemplate;
    PodSlot slot{};
};

/// A null `refusal` means that Pods can be created again.
struct PodCreationRefused {
    RevisionId revision{};
    std::shared_ptr<const CreationRefusal> refusal;
};

/// Why a Pod was deleted. For a scale-down, the first rule that ranked it before the next Pod in
/// line.
enum class DeleteReason {
    NoneKept,
    Unbound,
    NotRunning,
    NotReady,
    LowerCost,
    CrowdedNode,
    ReadyForLessTime,
    MoreRestarts,
    Newer,
    Tie,
    Unknown,    ///< in a dump or a log
    Outdated,   ///< a StatefulSet or a DaemonSet replaces it
    Surplus,    ///< its ordinal is no longer wanted, or its node has another
    Ineligible, ///< its DaemonSet no longer allows its node
    Command,
    Evicted,
    Tainted, ///< a NoExecute taint, as on a lost node
    Preempted,
};

struct PodDeleted {
    PodId pod{};
    DeleteReason reason = DeleteReason::NoneKept;
    Duration gracePeriod = 0s;
    std::optional<PodId> preemptor{};
    /// Whether the Pod's own controller has deleted it.
    bool isByOwner() const { return reason < DeleteReason::Command; }
};

struct AvailabilityChanged {
    PodId pod{};
    bool available = false;
};

// The scheduler. Scores are not stored; explainAttempt recomputes them from the previous frame.

struct PodBound {
    PodId pod{};
    NodeId node{};
    NodeId firstNode{};    ///< where the cycle began to look
    int feasibleNodes = 0; ///< 0 if the Pod named its node, and no scheduler took part
    bool tieBroken = false;
    bool hadWaited = false; ///< an earlier attempt failed
};

/// The scheduler has chosen Pods to make room on a node. Their deletions follow as events.
struct Preemption {
    std::vector<PodId> victims;   ///< the most important first; some may be terminating already
    std::vector<PodId> displaced; ///< Pods of lower priority that lose their nomination there
};

struct PodUnschedulable {
    PodId pod{};
    std::shared_ptr<const FitFailure> failure;
    bool hadWaited = false;
    std::optional<NodeId> nominatedNode{};          ///< from now on
    std::shared_ptr<const Preemption> preemption{}; ///< if this attempt preempts there
};

// The kubelet, and the programs that it runs

/// If `wait` is nullopt, the Pod's volumes are now mounted.
struct VolumeChecked {
    PodId pod{};
    std::optional<VolumeWait> wait;
};

struct PullStarted {
    PodId pod{};
    int container = 0;
    Time finishes = 0s;
};

struct PullFailed {
    PodId pod{};
    int container = 0;
    Time retry = 0s;
};

struct ConfigMissing {
    PodId pod{};
    int container = 0;
    std::string what;
    std::string reportedReason{}; ///< see ContainerStatus
};

/// This also caches the container's image on the node.
struct ContainerStarted {
    PodId pod{};
    int container = 0;
    bool isRestart = false;
    Process process = Process::Loading;
    Time due = never; ///< when that state ends
    bool started = false;
    bool ready = false;
    Time postStartEnds = never; ///< never without a hook
    int unseenRestarts = 0;     ///< those before it that a dump only counts
};

struct PostStartFinished {
    PodId pod{};
    int container = 0;
    bool started = false;
    bool ready = false;
};

struct ProcessChanged {
    PodId pod{};
    int container = 0;
    Process process = Process::Loading;
    bool listening = false;
    Time due = never; ///< when this state ends; while Fetching, at the present share of the link
    bool acquiresLock = false;
};

/// A probe reached its threshold and changed its verdict.
struct ProbeDecided {
    PodId pod{};
    int container = 0;
    ProbeKind kind = ProbeKind::Readiness;
    bool passed = false;
    bool started = false; ///< the container, from now on
    bool ready = false;
};

/// The ContainersReady condition of a Pod that has readiness gates.
struct ContainersReadyChanged {
    PodId pod{};
    bool ready = false;
    bool awaitsGate = false; ///< the Pod will not be Ready in this instant
};

/// A controller outside Kubernetes has set the condition of a readiness gate.
struct GatePassed {
    PodId pod{};
    int gate = 0;
};

struct ReadinessChanged {
    PodId pod{};
    bool ready = false;
};

struct StopBegan {
    PodId pod{};
    int container = 0;
    StopPlan plan;
};

struct SigtermSent {
    PodId pod{};
    int container = 0;
};

struct ContainerExited {
    PodId pod{};
    int container = 0;
    std::shared_ptr<const ContainerExit> exit;
    std::optional<Time> restart;
    bool releasesLock = false;
    /// A dead node reports nothing, nor does a kubelet while it stops a Pod, so the container may
    /// stay ready.
    bool isReported = true;
};

struct PodRemoved {
    PodId pod{};
};

// The node controller, and the gateway

enum class NodeHealth {
    Healthy,
    Silent,      ///< down, but the control plane has not noticed yet
    Unreachable, ///< the control plane has noticed, and has tainted it
};

struct NodeHealthChanged {
    NodeId node{};
    NodeHealth health = NodeHealth::Healthy;
};

/// The gateway has applied a change of endpoints, after registrationSeconds or endpointLagSeconds.
struct RouteChanged {
    PodId pod{};
    bool routed = false;
};

// The autoscalers

/// A sync whose numbers differ from the last. If it changes the replicas, a WorkloadWritten
/// follows.
struct AutoscalerDecided {
    WorkloadId workload{};
    std::shared_ptr<const AutoscalerDecision> decision; ///< null once it has no autoscaler
};

/// The node autoscaler asks for a node, for a Pod that fits on no other.
struct NodeRequested {
    PodId pod{};
    UpcomingNode upcoming;
};

using Change =
    std::variant<CommandRan, FaultInjected, GuardDecided, AutoscalerDecided, NodeRequested,
                 WorkloadWritten, NodeWritten, ObjectWritten, PodEdited, DrainChanged,
                 EvictionRefused, RevisionCreated, RevisionReused, RevisionResized, RevisionDeleted,
                 ConditionsChanged, RolloutWaits, RevisionSettled, EligibleNodesChanged,
                 RolloutCompleted, PodCreated, PodCreationRefused, PodDeleted, AvailabilityChanged,
                 PodBound, PodUnschedulable, VolumeChecked, PullStarted, PullFailed, ConfigMissing,
                 ContainerStarted, PostStartFinished, ProcessChanged, ProbeDecided,
                 ContainersReadyChanged, GatePassed, ReadinessChanged, StopBegan, SigtermSent,
                 ContainerExited, PodRemoved, NodeHealthChanged, RouteChanged>;

struct Event {
    EventId id{};
    Time at = 0s;
    std::optional<EventId> cause; ///< nothing for a script entry, or a cause from before t = 0
    Change change;

    /// Null if it is another kind of change.
    template <typename Kind>
    const Kind* as() const
    {
        return std::get_if<Kind>(&change);
    }
};

/// Applies an event to a frame. Nothing else modifies a frame. The event carries its results, so
/// this decides nothing, and a frame without simulator state stays without it.
void apply(Frame& frame, const Event& event);

/// Identifies an event in a way that survives edits to the scenario: "the first podReady of v2".
struct EventKey {
    std::string kind;   ///< `event`
    std::string object; ///< `of`: a Pod, node, workload or version label; empty for any
    int occurrence = 1;
    bool operator==(const EventKey&) const = default;
};

} // namespace rollscope::kubernetes
