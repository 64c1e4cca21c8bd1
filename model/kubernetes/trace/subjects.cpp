#include "model/kubernetes/trace/subjects.h"

#include "model/base/overloaded.h"

#include <algorithm>

namespace rollscope::kubernetes {
namespace {

struct KindInfo {
    std::string_view name;
    Actor actor;
};

KindInfo infoOf(const PodDeleted& change)
{
    switch (change.reason) {
    case DeleteReason::Command: return {"podDeleted", Actor::You};
    case DeleteReason::Evicted: return {"podEvicted", Actor::ApiServer};
    case DeleteReason::Tainted: return {"podEvicted", Actor::NodeController};
    default: return {"podDeleted", Actor::ReplicaSetController};
    }
}

KindInfo infoOf(const Event& event)
{
    using enum Actor;
    using Info = KindInfo;
    return std::visit(
        Overloaded{
            [](const CommandRan& ran) { return Info{"command", ran.byGuard ? Guard : You}; },
            [](const FaultInjected&) { return Info{"fault", External}; },
            [](const GuardDecided&) { return Info{"guard", Guard}; },
            [](const DeploymentWritten& written) {
                return Info{written.templateChanged ? "templateChanged" : "deploymentChanged",
                            ApiServer};
            },
            [](const NodeWritten&) { return Info{"nodeChanged", ApiServer}; },
            [](const ObjectWritten&) { return Info{"objectChanged", ApiServer}; },
            [](const DrainChanged& drain) {
                return Info{drain.draining ? "drainBegan" : "drainEnded", You};
            },
            [](const EvictionRefused&) { return Info{"evictionRefused", ApiServer}; },
            [](const ReplicaSetCreated&) {
                return Info{"replicaSetCreated", DeploymentController};
            },
            [](const ReplicaSetRevised&) {
                return Info{"replicaSetRevised", DeploymentController};
            },
            [](const ReplicaSetResized& resized) {
                return Info{resized.to < resized.from ? "scaledDown" : "scaledUp",
                            DeploymentController};
            },
            [](const ReplicaSetDeleted&) {
                return Info{"replicaSetDeleted", DeploymentController};
            },
            [](const ConditionsChanged& changed) {
                return Info{changed.passesDeadline() ? "deadlineExceeded" : "conditionsChanged",
                            DeploymentController};
            },
            [](const RolloutWaits&) { return Info{"rolloutWaits", DeploymentController}; },
            [](const RolloutCompleted&) { return Info{"rolloutComplete", DeploymentController}; },
            [](const PodCreated&) { return Info{"podCreated", ReplicaSetController}; },
            [](const PodCreationRefused& refused) {
                return Info{refused.refusal ? "podRefused" : "quotaFreed", ApiServer};
            },
            [](const PodDeleted& deleted) { return infoOf(deleted); },
            [](const AvailabilityChanged& changed) {
                return Info{changed.available ? "podAvailable" : "podUnavailable",
                            ReplicaSetController};
            },
            [](const PodBound&) { return Info{"podBound", Scheduler}; },
            [](const PodUnschedulable&) { return Info{"podUnschedulable", Scheduler}; },
            [](const VolumeChecked& checked) {
                return Info{checked.wait ? "volumeBusy" : "volumeMounted", Kubelet};
            },
            [](const PullStarted&) { return Info{"pullStarted", Kubelet}; },
            [](const PullFailed&) { return Info{"pullFailed", Kubelet}; },
            [](const ConfigMissing&) { return Info{"configMissing", Kubelet}; },
            [](const ContainerStarted& started) {
                return Info{started.isRestart ? "containerRestarted" : "containerStarted", Kubelet};
            },
            [](const ProcessChanged&) { return Info{"processChanged", Kubelet}; },
            [](const ProbeDecided& probe) {
                return Info{probe.passed ? "probePassed" : "probeFailed", Kubelet};
            },
            [](const ReadinessChanged& changed) {
                return Info{changed.ready ? "podReady" : "podUnready", Kubelet};
            },
            [](const StopBegan&) { return Info{"stopBegan", Kubelet}; },
            [](const SigtermSent&) { return Info{"sigterm", Kubelet}; },
            [](const ContainerExited&) { return Info{"containerExited", Kubelet}; },
            [](const PodRemoved&) { return Info{"podGone", Kubelet}; },
            [](const NodeHealthChanged&) { return Info{"nodeHealthChanged", NodeController}; },
            [](const RouteChanged& route) {
                return Info{route.routed ? "routeAdded" : "routeRemoved", Gateway};
            },
        },
        event.change);
}

/// The names that an EventKey may use for an event's object, most specific first.
std::vector<std::string_view> objectNames(const Event& event, const Frame& frame)
{
    std::vector<std::string_view> names;
    if (const auto pod = podOf(event)) {
        names.emplace_back(frame.pods[*pod].name);
    }
    if (const auto replicaSet = replicaSetOf(event, frame)) {
        names.emplace_back(frame.replicaSets[*replicaSet].version.label);
    }
    if (const auto deployment = deploymentOf(event, frame)) {
        names.emplace_back(frame.deployments[*deployment].object->meta.name);
    }
    std::visit(
        [&](const auto& change) {
            if constexpr (requires { change.node; }) {
                names.emplace_back(frame.nodes[change.node].name());
            }
        },
        event.change);
    return names;
}

bool matchesKey(const Event& event, const EventKey& key, const Frame& frame)
{
    return eventKindName(event) == key.kind &&
           (key.object.empty() || std::ranges::count(objectNames(event, frame), key.object) > 0);
}

} // namespace

Actor actorOf(const Event& event)
{
    return infoOf(event).actor;
}

std::string_view actorName(Actor actor)
{
    switch (actor) {
    case Actor::You: return "You";
    case Actor::External: return "Environment";
    case Actor::Guard: return "Guard (your tooling, not Kubernetes)";
    case Actor::ApiServer: return "API server";
    case Actor::DeploymentController: return "Deployment controller";
    case Actor::ReplicaSetController: return "ReplicaSet controller";
    case Actor::Scheduler: return "Scheduler";
    case Actor::Kubelet: return "Kubelet";
    case Actor::NodeController: return "Node controller";
    case Actor::Gateway: return "Gateway";
    }
    return {};
}

std::optional<PodId> podOf(const Event& event)
{
    return std::visit(
        [](const auto& change) -> std::optional<PodId> {
            if constexpr (requires { change.pod; }) {
                return change.pod;
            } else {
                return std::nullopt;
            }
        },
        event.change);
}

std::optional<int> containerOf(const Event& event)
{
    return std::visit(
        [](const auto& change) -> std::optional<int> {
            if constexpr (requires { change.container; }) {
                return change.container;
            } else {
                return std::nullopt;
            }
        },
        event.change);
}

std::optional<ReplicaSetId> replicaSetOf(const Event& event, const Frame& frame)
{
    using Found = std::optional<ReplicaSetId>;
    if (const auto pod = podOf(event)) {
        return frame.pods[*pod].owner;
    }
    return std::visit(
        Overloaded{
            [](const ReplicaSetCreated& created) -> Found { return created.replicaSet->id; },
            [](const CommandRan& ran) -> Found { return ran.command->undoTarget; },
            [](const auto& change) -> Found {
                if constexpr (requires { change.replicaSet; }) {
                    return change.replicaSet;
                } else {
                    return std::nullopt;
                }
            },
        },
        event.change);
}

std::optional<DeploymentId> deploymentOf(const Event& event, const Frame& frame)
{
    using Found = std::optional<DeploymentId>;
    if (const auto replicaSet = replicaSetOf(event, frame)) {
        return frame.replicaSets[*replicaSet].owner;
    }
    return std::visit(Overloaded{
                          [](const CommandRan& ran) -> Found { return ran.command->deployment; },
                          [](const auto& change) -> Found {
                              if constexpr (requires { change.deployment; }) {
                                  return change.deployment;
                              } else {
                                  return std::nullopt;
                              }
                          },
                      },
                      event.change);
}

std::string_view eventKindName(const Event& event)
{
    return infoOf(event).name;
}

EventKey keyOf(const Trace& trace, EventId id)
{
    const std::vector<std::string_view> names = objectNames(trace[id], trace.lastFrame());
    EventKey key{std::string(eventKindName(trace[id])),
                 names.empty() ? std::string() : std::string(names.front())};
    for (const Event& earlier : trace.events().first(indexOf(id))) {
        key.occurrence += matchesKey(earlier, key, trace.lastFrame()) ? 1 : 0;
    }
    return key;
}

std::optional<EventId> findEvent(const Trace& trace, const EventKey& key)
{
    int seen = 0;
    for (const Event& event : trace.events()) {
        if (matchesKey(event, key, trace.lastFrame()) && ++seen == key.occurrence) {
            return event.id;
        }
    }
    return std::nullopt;
}

} // namespace rollscope::kubernetes
