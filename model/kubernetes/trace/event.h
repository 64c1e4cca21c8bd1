#pragma once

#include "model/base/ids.h"
#include "model/kubernetes/cluster/command.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/trace/guard_decision.h"
#include "model/kubernetes/trace/resize_reason.h"

#include <memory>
#include <optional>
#include <string>
#include <variant>

namespace rollscope::kubernetes {

// People, their tools and the world

struct CommandRan {
    std::shared_ptr<const Command> command;
    bool byGuard = false;
    Place place; ///< of its script entry
};

struct FaultStruck {
    Fault fault;
    std::optional<PodId> pod; ///< the one that hangs
    Place place;
};

struct GuardDecided {
    std::shared_ptr<const GuardDecision> decision;
};

// The API server

/// Created, if it has no previous object.
struct DeploymentWritten {
    DeploymentId deployment{};
    std::shared_ptr<const Deployment> object;
    std::shared_ptr<const Deployment> previous;
    Value applied;
    bool templateChanged = false;
    std::optional<ReplicaSetId> current; ///< the ReplicaSet that already has its template
};

struct NodeWritten {
    NodeId node{};
    std::shared_ptr<const Node> object;
};

struct ObjectWritten {
    Object object;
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

// The Deployment controller

/// It starts empty; a ReplicaSetResized follows if there is room.
struct ReplicaSetCreated {
    std::shared_ptr<const ReplicaSet> replicaSet;
};

/// The current ReplicaSet takes the Deployment's annotations, minReadySeconds and next revision.
struct ReplicaSetRevised {
    ReplicaSetId replicaSet{};
    int fromRevision = 0;
    int toRevision = 0;
};

/// With `from` equal to `to`, only the stamp changes.
struct ReplicaSetResized {
    ReplicaSetId replicaSet{};
    int from = 0;
    int to = 0;
    SizeStamp stamp;
    ResizeReason reason;
};

struct ReplicaSetDeleted {
    ReplicaSetId replicaSet{};
    int oldReplicaSets = 0; ///< before this round of trimming
    int limit = 0;
};

struct ConditionsChanged {
    DeploymentId deployment{};
    Conditions from;
    Conditions to;

    bool passesDeadline() const;
};

struct RolloutWaits {
    DeploymentId deployment{};
    RolloutWait wait = RolloutWait::None;
};

struct RolloutCompleted {
    DeploymentId deployment{};
};

// The ReplicaSet controller

struct PodCreated {
    PodId pod{};
    std::string name;
    std::optional<ReplicaSetId> owner;
    std::shared_ptr<const PodTemplate> podTemplate;
};

/// With no refusal, creation works again.
struct PodCreationRefused {
    ReplicaSetId replicaSet{};
    std::shared_ptr<const CreationRefusal> refusal;
};

/// For a ReplicaSet that shrinks, the first rule that set this Pod apart from the best one kept.
enum class DeleteReason {
    NoneKept,
    Unbound,
    NotRunning,
    NotReady,
    CrowdedNode,
    ReadyForLessTime,
    MoreRestarts,
    Newer,
    Lot,
    Command,
    Evicted,
    Tainted, ///< a NoExecute taint, as on a lost node
};

struct PodDeleted {
    PodId pod{};
    DeleteReason reason = DeleteReason::NoneKept;
    Duration gracePeriod = 0s;
};

struct AvailabilityChanged {
    PodId pod{};
    bool available = false;
};

// The scheduler. A score table is computed again, from the frame before, when it is looked at.

struct PodBound {
    PodId pod{};
    NodeId node{};
    NodeId firstNode{};    ///< where the cycle began to look
    int feasibleNodes = 0; ///< 0 if the Pod named its node, and no scheduler took part
    bool byLot = false;
    bool hadWaited = false; ///< an earlier attempt failed
};

struct PodUnschedulable {
    PodId pod{};
    std::shared_ptr<const FitFailure> failure;
    bool hadWaited = false;
};

// The kubelet, and the programs that it runs

/// With no wait, the Pod's volumes are mounted.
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
};

/// Its image is on the node from here on.
struct ContainerStarted {
    PodId pod{};
    int container = 0;
    bool isRestart = false;
};

/// Leaving AwaitingLock wins the image's lock, if it names one.
struct ProcessChanged {
    PodId pod{};
    int container = 0;
    Process process = Process::Loading;
    bool listening = false;
    Time due = never; ///< when this state ends; while Fetching, at the present share of the link
};

/// A probe reached its threshold and changed its verdict.
struct ProbeDecided {
    PodId pod{};
    int container = 0;
    ProbeKind kind = ProbeKind::Readiness;
    bool passed = false;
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
};

struct PodRemoved {
    PodId pod{};
};

// The node controller, and the gateway

struct NodeHealthChanged {
    NodeId node{};
    NodeHealth health = NodeHealth::Healthy;
};

/// The gateway has caught up with a change of endpoints.
struct RouteChanged {
    PodId pod{};
    bool routed = false;
};

using Change =
    std::variant<CommandRan, FaultStruck, GuardDecided, DeploymentWritten, NodeWritten,
                 ObjectWritten, DrainChanged, EvictionRefused, ReplicaSetCreated, ReplicaSetRevised,
                 ReplicaSetResized, ReplicaSetDeleted, ConditionsChanged, RolloutWaits,
                 RolloutCompleted, PodCreated, PodCreationRefused, PodDeleted, AvailabilityChanged,
                 PodBound, PodUnschedulable, VolumeChecked, PullStarted, PullFailed, ConfigMissing,
                 ContainerStarted, ProcessChanged, ProbeDecided, ReadinessChanged, StopBegan,
                 SigtermSent, ContainerExited, PodRemoved, NodeHealthChanged, RouteChanged>;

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

/// The only way that a frame changes.
void apply(Frame& frame, const Event& event);

} // namespace rollscope::kubernetes
