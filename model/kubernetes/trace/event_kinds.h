#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace rollscope::kubernetes {

enum class Actor {
    You,
    External,
    Guard,
    ApiServer,
    DeploymentController,
    ReplicaSetController,
    StatefulSetController,
    DaemonSetController,
    Scheduler,
    Kubelet,
    NodeController,
    Autoscaler,
    NodeAutoscaler,
    Gateway,
    GateController,
};

struct EventKind {
    std::string_view name;   ///< as a lesson gives it
    Actor actor;             ///< the usual one; actorOf knows the exceptions
    std::string_view phrase; ///< {} is the name of the event's object and a space, or nothing
};

inline constexpr auto eventKinds = std::to_array<EventKind>({
    {"podDeleted", Actor::ReplicaSetController, "a {}Pod is deleted"},
    {"podEvicted", Actor::ApiServer, "a {}Pod is evicted"},
    {"podPreempted", Actor::Scheduler, "a {}Pod is preempted"},
    {"command", Actor::You, "a {}command is run"},
    {"fault", Actor::External, "a {}fault occurs"},
    {"guard", Actor::Guard, "a {}guard decides"},
    {"templateChanged", Actor::ApiServer, "the {}template changes"},
    {"deploymentChanged", Actor::ApiServer, "the {}workload is edited"},
    {"nodeChanged", Actor::ApiServer, "the {}node is edited"},
    {"objectChanged", Actor::ApiServer, "an {}object is edited"},
    {"podEdited", Actor::ApiServer, "a {}Pod is edited"},
    {"drainBegan", Actor::You, "a {}drain begins"},
    {"drainEnded", Actor::You, "a {}drain ends"},
    {"evictionRefused", Actor::ApiServer, "a {}Pod's eviction is refused"},
    {"replicaSetCreated", Actor::DeploymentController, "a {}revision is created"},
    {"replicaSetRevised", Actor::DeploymentController, "a {}revision gets a new number"},
    {"scaledDown", Actor::DeploymentController, "a {}ReplicaSet scales down"},
    {"scaledUp", Actor::DeploymentController, "a {}ReplicaSet scales up"},
    {"replicaSetDeleted", Actor::DeploymentController, "a {}revision is deleted"},
    {"deadlineExceeded", Actor::DeploymentController, "the {}rollout passes its deadline"},
    {"conditionsChanged", Actor::DeploymentController, "the {}Deployment's conditions change"},
    {"rolloutWaits", Actor::DeploymentController, "the {}rollout waits"},
    {"revisionSettled", Actor::StatefulSetController, "every Pod has reached the {}revision"},
    {"eligibleNodesChanged", Actor::DaemonSetController, "the {}DaemonSet gains or loses a node"},
    {"rolloutComplete", Actor::DeploymentController, "the {}rollout completes"},
    {"podCreated", Actor::ReplicaSetController, "a {}Pod is created"},
    {"podRefused", Actor::ApiServer, "a quota refuses a {}Pod"},
    {"quotaFreed", Actor::ApiServer, "a quota has room again for a {}Pod"},
    {"podAvailable", Actor::ReplicaSetController, "a {}Pod becomes available"},
    {"podUnavailable", Actor::ReplicaSetController, "a {}Pod stops being available"},
    {"podBound", Actor::Scheduler, "a {}Pod gets a node"},
    {"podUnschedulable", Actor::Scheduler, "a {}Pod fits no node"},
    {"podNominated", Actor::Scheduler, "a {}Pod preempts others"},
    {"volumeBusy", Actor::Kubelet, "a {}Pod waits for its volume"},
    {"volumeMounted", Actor::Kubelet, "a {}Pod gets its volume"},
    {"pullStarted", Actor::Kubelet, "a {}Pod begins to pull its image"},
    {"pullFailed", Actor::Kubelet, "a {}Pod fails to pull its image"},
    {"configMissing", Actor::Kubelet, "a {}Pod lacks its configuration"},
    {"containerRestarted", Actor::Kubelet, "a {}container restarts"},
    {"containerStarted", Actor::Kubelet, "a {}container starts"},
    {"postStartFinished", Actor::Kubelet, "a {}postStart hook returns"},
    {"processChanged", Actor::Kubelet, "a {}process reaches its next startup stage"},
    {"probePassed", Actor::Kubelet, "a {}probe passes"},
    {"probeFailed", Actor::Kubelet, "a {}probe fails"},
    {"containersReady", Actor::Kubelet, "a {}Pod with a readiness gate has its containers ready"},
    {"containersUnready", Actor::Kubelet, "a {}Pod with a readiness gate has a container unready"},
    {"gatePassed", Actor::GateController, "a {}Pod's readiness gate passes"},
    {"podReady", Actor::Kubelet, "a {}Pod becomes Ready"},
    {"podUnready", Actor::Kubelet, "a {}Pod stops being Ready"},
    {"stopBegan", Actor::Kubelet, "a {}container begins to stop"},
    {"sigterm", Actor::Kubelet, "a {}container gets SIGTERM"},
    {"containerExited", Actor::Kubelet, "a {}container exits"},
    {"podGone", Actor::Kubelet, "a {}Pod is gone"},
    {"nodeHealthChanged", Actor::NodeController, "the {}node's health changes"},
    {"autoscaled", Actor::Autoscaler, "the {}autoscaler changes the replicas"},
    {"autoscalerMeasured", Actor::Autoscaler, "the {}autoscaler measures, and keeps the replicas"},
    {"nodeRequested", Actor::NodeAutoscaler, "a node is requested for a {}Pod"},
    {"nodeAdded", Actor::NodeAutoscaler, "the new {}node joins"},
    {"routeAdded", Actor::Gateway, "the gateway adds a {}Pod"},
    {"routeRemoved", Actor::Gateway, "the gateway drops a {}Pod"},
});

inline constexpr auto eventKindNames = [] {
    std::array<std::string_view, eventKinds.size()> names;
    std::ranges::transform(eventKinds, names.begin(), &EventKind::name);
    return names;
}();

} // namespace rollscope::kubernetes
