#include "model/base/overloaded.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/cluster/autoscaling.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::kubernetes {

namespace {

/// The location of a setting. For a map or list it is the key's, since the value's is that of its
/// first entry.
Place placeOfSetting(const Value& parent, std::string_view key)
{
    const auto members = parent.members();
    const auto member = std::ranges::find(members, key, &Member::key);
    const bool isBlock = parent[key].isMap() || parent[key].isList();
    return isBlock && member->keyPlace.source ? member->keyPlace : parent[key].place();
}

using MaybeField = std::optional<Field>;

Field resizeField(const WorkloadObject& workload, const ResizeReason& reason)
{
    if (std::holds_alternative<SurgeAllowance>(reason)) {
        return workloadField(workload, {"spec", "strategy", "rollingUpdate", "maxSurge"});
    }
    if (std::holds_alternative<UnhealthyCleanup>(reason) ||
        std::holds_alternative<AboveMinAvailable>(reason)) {
        return workloadField(workload, {"spec", "strategy", "rollingUpdate", "maxUnavailable"});
    }
    const auto* plain = std::get_if<SimpleResizeReason>(&reason);
    if (plain != nullptr &&
        (*plain == SimpleResizeReason::RecreateDown || *plain == SimpleResizeReason::RecreateUp)) {
        return workloadField(workload, {"spec", "strategy", "type"});
    }
    return workloadField(workload, {"spec", "replicas"});
}

MaybeField exitField(const Frame& frame, const Pod& pod, const Container& container,
                     const ContainerExit& exit)
{
    if (exit.failedProbe) {
        return containerField(container, probeField(*exit.failedProbe));
    }
    switch (exit.cause) {
    case ExitCause::Completed: return imageField(frame, container.image, "startSeconds");
    case ExitCause::Stopped: return imageField(frame, container.image, "drainSeconds");
    case ExitCause::Crashed:
    case ExitCause::OutOfMemory: return imageField(frame, container.image, "fault");
    case ExitCause::BadConfig: return imageField(frame, container.image, "rejectsEnv");
    case ExitCause::Killed: return podSpecField(*pod.podTemplate, "terminationGracePeriodSeconds");
    case ExitCause::NodeLost: break;
    }
    return std::nullopt;
}

/// The setting behind the last filter that any node reached.
MaybeField unfitField(const PodTemplate& podTemplate, const FitFailure& failure)
{
    if (failure.reasons.empty()) {
        return std::nullopt;
    }
    const bool hasSelector = podTemplate.tree["spec"]["nodeSelector"].isMap();
    switch (std::ranges::max(failure.reasons, {}, &FitFailure::Reason::filter).filter) {
    case Filter::NodeUnschedulable: break;
    case Filter::TaintToleration: return podSpecField(podTemplate, "tolerations");
    case Filter::NodeAffinity:
        return podSpecField(podTemplate, hasSelector ? "nodeSelector" : "affinity");
    case Filter::NodePorts: return containerField(podTemplate.mainContainer(), "ports");
    case Filter::NodeResourcesFit: return containerField(podTemplate.mainContainer(), "resources");
    case Filter::VolumeBinding:
    case Filter::VolumeZone:
    case Filter::VolumeRestrictions: return podSpecField(podTemplate, "volumes");
    case Filter::PodTopologySpread: return podSpecField(podTemplate, "topologySpreadConstraints");
    case Filter::InterPodAffinity: return podSpecField(podTemplate, "affinity");
    }
    return std::nullopt;
}

MaybeField podField(const Event& event, const Frame& frame, const Pod& pod)
{
    const auto spec = [&](int index) -> const Container& {
        return pod.podTemplate->containers[index];
    };
    const Container& main = pod.podTemplate->mainContainer();
    const auto gates = [&] { return podSpecField(*pod.podTemplate, "readinessGates"); };
    return std::visit(
        Overloaded{
            [&](const PodBound&) -> MaybeField { return containerField(main, "resources"); },
            [&](const PodUnschedulable& unfit) {
                return unfit.preemption ? podSpecField(*pod.podTemplate, "priorityClassName")
                                        : unfitField(*pod.podTemplate, *unfit.failure);
            },
            [&](const VolumeChecked&) -> MaybeField {
                return podSpecField(*pod.podTemplate, "volumes");
            },
            [&](const PullStarted& pull) -> MaybeField {
                return imageField(frame, spec(pull.container).image, "pullSeconds");
            },
            [&](const PullFailed& pull) -> MaybeField {
                return containerField(spec(pull.container), "image");
            },
            [&](const ConfigMissing& missing) -> MaybeField {
                return containerField(spec(missing.container), "env");
            },
            [&](const ProcessChanged& changed) -> MaybeField {
                return imageField(frame, spec(changed.container).image,
                                  changed.process == Process::Broken ? "fault" : "startSeconds");
            },
            [&](const ProbeDecided& probe) -> MaybeField {
                return containerField(spec(probe.container), probeField(probe.kind));
            },
            [&](const ContainersReadyChanged&) -> MaybeField { return gates(); },
            [&](const GatePassed&) -> MaybeField { return gates(); },
            [&](const ReadinessChanged&) -> MaybeField {
                return pod.containersReadySince.value_or(never) < event.at
                           ? gates()
                           : containerField(main, "readinessProbe");
            },
            [&](const PostStartFinished& finished) -> MaybeField {
                return containerField(spec(finished.container), "lifecycle");
            },
            [&](const SigtermSent& sent) -> MaybeField {
                return containerField(spec(sent.container), "lifecycle");
            },
            [&](const ContainerExited& exited) {
                return exitField(frame, pod, spec(exited.container), *exited.exit);
            },
            [&](const PodRemoved&) -> MaybeField {
                const auto& exit = pod.mainContainer().lastExit;
                return exit ? exitField(frame, pod, main, *exit) : std::nullopt;
            },
            [](const auto&) -> MaybeField { return std::nullopt; },
        },
        event.change);
}

MaybeField controllerField(const Event& event, const WorkloadObject& workload)
{
    const auto inSpec = [&](std::string_view key) -> MaybeField {
        return workloadField(workload, {"spec", key});
    };
    return std::visit(
        Overloaded{
            [&](const RevisionResized& resized) -> MaybeField {
                return resizeField(workload, resized.reason);
            },
            [&](const RevisionCreated&) { return inSpec("template"); },
            [&](const RevisionReused&) { return inSpec("template"); },
            [&](const RevisionDeleted& deleted) {
                return deleted.byCommand ? MaybeField()
                                         : MaybeField(inSpec("revisionHistoryLimit"));
            },
            [&](const ConditionsChanged&) { return inSpec("progressDeadlineSeconds"); },
            [&](const AvailabilityChanged&) { return inSpec("minReadySeconds"); },
            [](const auto&) -> MaybeField { return std::nullopt; },
        },
        event.change);
}

MaybeField autoscalerField(const Frame& frame, const AutoscalerDecided& decided)
{
    const Autoscaler* autoscaler = autoscalerOf(frame, frame.workloads[decided.workload]);
    if (autoscaler == nullptr || !decided.decision) {
        return std::nullopt;
    }
    using enum AutoscalerDecision::Limit;
    const AutoscalerDecision& decision = *decided.decision;
    const std::string_view key = decision.limit == Window || decision.limit == Rate ? "behavior"
                                 : decision.limit != Bound                          ? "metrics"
                                 : decision.to == autoscaler->maxReplicas           ? "maxReplicas"
                                                                                    : "minReplicas";
    return Field{fmt::format("spec.{}", key), placeOfSetting(autoscaler->tree["spec"], key)};
}

} // namespace

Field containerField(const Container& container, std::string_view key)
{
    return {fmt::format("containers[{}].{}", container.name, key),
            placeOfSetting(container.tree, key)};
}

Field podSpecField(const PodTemplate& podTemplate, std::string_view key)
{
    return {std::string(key), placeOfSetting(podTemplate.tree["spec"], key)};
}

Field imageField(const Frame& frame, const std::string& image, std::string_view key)
{
    return {fmt::format("images.{}.{}", image, key), frame.track().image(image).tree[key].place()};
}

Field workloadField(const WorkloadObject& workload, std::initializer_list<std::string_view> path)
{
    return {fmt::format("{}", fmt::join(path.begin(), path.end(), ".")),
            workload.tree.at(path).place()};
}

std::optional<Field> decidingField(const Event& event, const Frame& frame)
{
    if (const auto* ran = event.as<CommandRan>(); ran != nullptr && !ran->byGuard) {
        return Field{"script", ran->place};
    }
    if (const auto* struck = event.as<FaultInjected>()) {
        return Field{"script", struck->place};
    }
    if (actorOf(event, frame) == Actor::Guard) {
        return Field{"guards", frame.track().guards->tree.place()};
    }
    if (const auto* decided = event.as<AutoscalerDecided>()) {
        return autoscalerField(frame, *decided);
    }
    if (const auto* requested = event.as<NodeRequested>();
        requested != nullptr && frame.isSimulated()) {
        return Field{"nodes.maxCount",
                     frame.track().nodeGroups[requested->upcoming.group].tree["maxCount"].place()};
    }
    if (const auto* route = event.as<RouteChanged>()) {
        const TrafficSettings& traffic = *frame.track().traffic;
        const std::string key =
            route->routed && traffic.registration ? "registrationSeconds" : "endpointLagSeconds";
        return Field{"traffic." + key, traffic.tree[key].place()};
    }
    if (const auto pod = podOf(event)) {
        if (MaybeField field = podField(event, frame, frame.pods[*pod])) {
            return field;
        }
    }
    const auto workload = workloadOf(event, frame);
    return workload ? controllerField(event, *frame.workloads[*workload].object) : std::nullopt;
}

} // namespace rollscope::kubernetes
