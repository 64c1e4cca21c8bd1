#include "model/kubernetes/trace/subjects.h"

#include "model/base/overloaded.h"
#include "model/kubernetes/cluster/autoscaling.h"

#include <algorithm>

namespace rollscope::kubernetes {
namespace {

/// A name that is not in the table does not compile.
consteval std::size_t rowOf(std::string_view name)
{
    std::size_t row = 0;
    while (eventKinds.at(row).name != name) {
        ++row;
    }
    return row;
}

const EventKind& kindOfEvent(const Event& event)
{
    return eventKinds[std::visit(
        Overloaded{
            [](const CommandRan&) { return rowOf("command"); },
            [](const FaultInjected&) { return rowOf("fault"); },
            [](const GuardDecided&) { return rowOf("guard"); },
            [](const WorkloadWritten& written) {
                return written.templateChanged ? rowOf("templateChanged")
                                               : rowOf("deploymentChanged");
            },
            [](const NodeWritten& written) {
                return written.isProvisioned ? rowOf("nodeAdded") : rowOf("nodeChanged");
            },
            [](const NodeRequested&) { return rowOf("nodeRequested"); },
            [](const AutoscalerDecided& decided) {
                return decided.decision && decided.decision->to != decided.decision->from
                           ? rowOf("autoscaled")
                           : rowOf("autoscalerMeasured");
            },
            [](const ObjectWritten&) { return rowOf("objectChanged"); },
            [](const PodEdited&) { return rowOf("podEdited"); },
            [](const DrainChanged& drain) {
                return drain.draining ? rowOf("drainBegan") : rowOf("drainEnded");
            },
            [](const EvictionRefused&) { return rowOf("evictionRefused"); },
            [](const RevisionCreated&) { return rowOf("replicaSetCreated"); },
            [](const RevisionReused&) { return rowOf("replicaSetRevised"); },
            [](const RevisionResized& resized) {
                return resized.to < resized.from ? rowOf("scaledDown") : rowOf("scaledUp");
            },
            [](const RevisionDeleted&) { return rowOf("replicaSetDeleted"); },
            [](const ConditionsChanged& changed) {
                return changed.passesDeadline() ? rowOf("deadlineExceeded")
                                                : rowOf("conditionsChanged");
            },
            [](const RolloutWaits&) { return rowOf("rolloutWaits"); },
            [](const RevisionSettled&) { return rowOf("revisionSettled"); },
            [](const EligibleNodesChanged&) { return rowOf("eligibleNodesChanged"); },
            [](const RolloutCompleted&) { return rowOf("rolloutComplete"); },
            [](const PodCreated&) { return rowOf("podCreated"); },
            [](const PodCreationRefused& refused) {
                return refused.refusal ? rowOf("podRefused") : rowOf("quotaFreed");
            },
            [](const PodDeleted& deleted) {
                const bool isEviction = deleted.reason == DeleteReason::Evicted ||
                                        deleted.reason == DeleteReason::Tainted;
                return isEviction          ? rowOf("podEvicted")
                       : deleted.preemptor ? rowOf("podPreempted")
                                           : rowOf("podDeleted");
            },
            [](const AvailabilityChanged& changed) {
                return changed.available ? rowOf("podAvailable") : rowOf("podUnavailable");
            },
            [](const PodBound&) { return rowOf("podBound"); },
            [](const PodUnschedulable& failed) {
                return failed.preemption ? rowOf("podNominated") : rowOf("podUnschedulable");
            },
            [](const VolumeChecked& checked) {
                return checked.wait ? rowOf("volumeBusy") : rowOf("volumeMounted");
            },
            [](const PullStarted&) { return rowOf("pullStarted"); },
            [](const PullFailed&) { return rowOf("pullFailed"); },
            [](const ConfigMissing&) { return rowOf("configMissing"); },
            [](const ContainerStarted& started) {
                return started.isRestart ? rowOf("containerRestarted") : rowOf("containerStarted");
            },
            [](const ProcessChanged&) { return rowOf("processChanged"); },
            [](const ProbeDecided& probe) {
                return probe.passed ? rowOf("probePassed") : rowOf("probeFailed");
            },
            [](const ContainersReadyChanged& changed) {
                return changed.ready ? rowOf("containersReady") : rowOf("containersUnready");
            },
            [](const GatePassed&) { return rowOf("gatePassed"); },
            [](const ReadinessChanged& changed) {
                return changed.ready ? rowOf("podReady") : rowOf("podUnready");
            },
            [](const PostStartFinished&) { return rowOf("postStartFinished"); },
            [](const StopBegan&) { return rowOf("stopBegan"); },
            [](const SigtermSent&) { return rowOf("sigterm"); },
            [](const ContainerExited&) { return rowOf("containerExited"); },
            [](const PodRemoved&) { return rowOf("podGone"); },
            [](const NodeHealthChanged&) { return rowOf("nodeHealthChanged"); },
            [](const RouteChanged& route) {
                return route.routed ? rowOf("routeAdded") : rowOf("routeRemoved");
            },
        },
        event.change)];
}

/// The names that an EventKey may use for an event's object, most specific first.
std::vector<std::string_view> objectNames(const Event& event, const Frame& frame)
{
    std::vector<std::string_view> names;
    if (const auto pod = podOf(event)) {
        names.emplace_back(frame.pods[*pod].name);
    }
    if (const auto revision = revisionOf(event, frame)) {
        names.emplace_back(frame.revisions[*revision].version.label);
    }
    if (const auto workload = workloadOf(event, frame)) {
        names.emplace_back(frame.workloads[*workload].name());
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

Actor actorOf(const Event& event, const Frame& frame)
{
    if (const auto* ran = event.as<CommandRan>(); ran != nullptr && ran->byGuard) {
        return Actor::Guard;
    }
    if (const auto* deleted = event.as<PodDeleted>()) {
        if (deleted->reason == DeleteReason::Command) {
            return Actor::You;
        }
        if (deleted->reason == DeleteReason::Tainted) {
            return Actor::NodeController;
        }
    }
    const Actor usual = kindOfEvent(event).actor;
    const bool isByController =
        usual == Actor::DeploymentController || usual == Actor::ReplicaSetController;
    if (const auto id = isByController ? workloadOf(event, frame) : std::nullopt) {
        const WorkloadObject& workload = *frame.workloads[*id].object;
        return workload.as<StatefulSet>() != nullptr ? Actor::StatefulSetController
               : workload.as<DaemonSet>() != nullptr ? Actor::DaemonSetController
                                                     : usual;
    }
    return usual;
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
    case Actor::StatefulSetController: return "StatefulSet controller";
    case Actor::DaemonSetController: return "DaemonSet controller";
    case Actor::Scheduler: return "Scheduler";
    case Actor::Kubelet: return "Kubelet";
    case Actor::NodeController: return "Node controller";
    case Actor::Autoscaler: return "HorizontalPodAutoscaler";
    case Actor::NodeAutoscaler: return "Node autoscaler (Rollscope's own model)";
    case Actor::Gateway: return "Gateway";
    case Actor::GateController: return "The gate's controller";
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

std::optional<RevisionId> revisionOf(const Event& event, const Frame& frame)
{
    using Found = std::optional<RevisionId>;
    if (const auto pod = podOf(event)) {
        return frame.pods[*pod].owner;
    }
    return std::visit(
        Overloaded{
            [](const RevisionCreated& created) -> Found { return created.revision->id; },
            [](const CommandRan& ran) -> Found { return ran.command->undoTarget; },
            [](const auto& change) -> Found {
                if constexpr (requires { change.revision; }) {
                    return change.revision;
                } else {
                    return std::nullopt;
                }
            },
        },
        event.change);
}

std::optional<WorkloadId> workloadOf(const Event& event, const Frame& frame)
{
    using Found = std::optional<WorkloadId>;
    if (const auto revision = revisionOf(event, frame)) {
        return frame.revisions[*revision].owner;
    }
    return std::visit(Overloaded{
                          [](const CommandRan& ran) -> Found { return ran.command->workload; },
                          [](const auto& change) -> Found {
                              if constexpr (requires { change.workload; }) {
                                  return change.workload;
                              } else {
                                  return std::nullopt;
                              }
                          },
                      },
                      event.change);
}

std::string_view eventKindName(const Event& event)
{
    return kindOfEvent(event).name;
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
