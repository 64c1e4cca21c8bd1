#include "model/base/overloaded.h"
#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/kubectl/autoscaler_status.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/describe_objects.h"
#include "model/kubernetes/kubectl/describe_template.h"
#include "model/kubernetes/kubectl/event_log.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/resource.h"
#include "model/kubernetes/kubectl/status.h"
#include "model/kubernetes/kubectl/workload_kinds.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace rollscope::kubernetes::kubectl {

namespace {

// These functions return tab-separated lines, for alignedDescription.

std::string describeEvents(const CommandCall& call, const Resource& resource)
{
    const auto eventsOf = Overloaded{
        [&](const Object* /*object*/) {
            const Workload* scaled = resource.type == Type::Autoscaler
                                         ? scaleTargetOf(call.frame, resource.object<Autoscaler>())
                                         : nullptr;
            return scaled != nullptr && call.events != nullptr
                       ? call.events->eventsOf(call.frame,
                                               static_cast<EventLog::AutoscalerId>(scaled->id))
                       : std::vector<ApiEvent>();
        },
        [&](const auto* state) {
            return call.events != nullptr ? call.events->eventsOf(call.frame, state->id)
                                          : std::vector<ApiEvent>();
        },
    };
    std::string rows;
    for (const ApiEvent& event : std::visit(eventsOf, resource.held)) {
        rows += fmt::format("  {}\t{}\t{}\t{}\t{}\n", event.isWarning ? "Warning" : "Normal",
                            event.reason, eventAgeText(event, call.frame.now), event.from,
                            event.message);
    }
    return rows.empty() ? "Events:\t<none>\n"
                        : "Events:\n  Type\tReason\tAge\tFrom\tMessage\n"
                          "  ----\t------\t----\t----\t-------\n" +
                              rows;
}

std::string describeExit(std::string_view title, const ContainerExit& exit)
{
    return fmt::format("    {}:\tTerminated\n      Reason:\t{}\n      Exit Code:\t{}\n"
                       "      Started:\t{}\n      Finished:\t{}\n",
                       title, exit.reason(), exit.code(), dateText(exit.at - exit.ranFor),
                       dateText(exit.at));
}

std::string describeState(const Pod& pod, std::size_t index, Time now)
{
    const ContainerStatus& status = pod.containers[index];
    const bool isReported = !pod.awaitsPostStart(index);
    const bool isFinished = status.phase == ContainerPhase::Finished && status.lastExit;
    std::string text;
    if (isFinished) {
        text = describeExit("State", *status.lastExit);
    } else {
        text =
            status.isRunning() && isReported
                ? fmt::format("    State:\tRunning\n      Started:\t{}\n", dateText(status.since))
                : fmt::format("    State:\tWaiting\n      Reason:\t{}\n",
                              waitingReason(pod, status, now));
        text += status.lastExit ? describeExit("Last State", *status.lastExit) : "";
    }
    const bool isReady = (status.ready && isReported) ||
                         (isFinished && status.lastExit->cause == ExitCause::Completed);
    return text + fmt::format("    Ready:\t{}\n    Restart Count:\t{}\n",
                              isReady ? "True" : "False", status.restarts);
}

/// With those that the DefaultTolerationSeconds admission plugin adds.
std::vector<Toleration> admittedTolerations(const Placement& placement)
{
    std::vector<Toleration> tolerations = placement.tolerations;
    for (const char* key : {"node.kubernetes.io/not-ready", unreachableTaintKey}) {
        if (!placement.tolerates({key, "", TaintEffect::NoExecute})) {
            tolerations.push_back({key, std::nullopt, TaintEffect::NoExecute, 300s});
        }
    }
    return tolerations;
}

std::string describePodHeading(const Frame& frame, const Resource& resource)
{
    const auto& pod = resource.as<Pod>();
    std::string text = fmt::format("Name:\t{}\nNamespace:\t{}\nPriority:\t{}\n", pod.name,
                                   resource.namespaceName, pod.priority());
    if (const std::string& name = pod.podTemplate->priority.className; !name.empty()) {
        text += fmt::format("Priority Class Name:\t{}\n", name);
    }
    if (pod.node) {
        const NodeState& node = frame.nodes[*pod.node];
        text += fmt::format("Node:\t{}/{}\nStart Time:\t{}\n", node.name(), addressOf(node),
                            dateText(pod.bound));
    } else {
        text += fmt::format(
            "Node:\t{}\n", pod.isRejected() ? pod.podTemplate->placement.nodeName + '/' : "<none>");
    }
    text += describeLabels(frame, resource);
    if (pod.deleted) {
        // kubectl counts from the deletion timestamp, which is the end of the grace period.
        text +=
            fmt::format("Status:\tTerminating (lasts {})\nTermination Grace Period:\t{}s\n",
                        ageText(frame.now - *pod.deleted - pod.gracePeriod), pod.gracePeriod / 1s);
    } else {
        text += fmt::format("Status:\t{}\n", phaseOf(pod));
    }
    if (pod.isRejected()) {
        text += fmt::format("Reason:\t{}\nMessage:\t{}\n", pod.unschedulable->rejection,
                            pod.unschedulable->message());
    }
    const std::string address = addressOf(pod);
    text += fmt::format("IP:\t{}\nIPs:{}\n", address,
                        address.empty() ? "\t<none>" : "\n  IP:\t" + address);
    if (pod.owner) {
        const auto [kind, name] = controllerOf(frame, pod);
        text += fmt::format("Controlled By:\t{}/{}\n", kind, name);
    }
    if (pod.nominatedNode) {
        text += fmt::format("NominatedNodeName:\t{}\n", frame.nodes[*pod.nominatedNode].name());
    }
    return text;
}

std::string describePod(const Frame& frame, const Resource& resource)
{
    const auto& pod = resource.as<Pod>();
    const PodTemplate& podTemplate = *pod.podTemplate;
    std::vector<std::string> states;
    states.reserve(pod.containers.size());
    for (std::size_t index = 0; index < pod.containers.size(); ++index) {
        states.push_back(pod.node ? describeState(pod, index, frame.now) : "");
    }
    std::string text =
        describePodHeading(frame, resource) + describeContainers(podTemplate, states);
    text += pod.gatesPassed.empty() ? "" : "Readiness Gates:\n  Type\tStatus\n";
    for (std::size_t gate = 0; gate < pod.gatesPassed.size(); ++gate) {
        text += fmt::format("  {} \t{}\n", podTemplate.readinessGates[gate],
                            pod.gatesPassed[gate] ? "True" : "<none>");
    }
    text += "Conditions:\n  Type\tStatus\n";
    for (const Condition& condition : conditionsOf(pod)) {
        text += fmt::format("  {} \t{}\n", condition.type, condition.status);
    }
    const Placement& placement = podTemplate.placement;
    return text + describeVolumes(podTemplate, "") +
           fmt::format("QoS Class:\t{}\n", qosClass(podTemplate)) +
           listField("Node-Selectors", pairsOf(placement.nodeSelector)) +
           listField("Tolerations", tolerationLines(admittedTolerations(placement))) +
           describeSpread(placement, "");
}

/// "500m (12%)"
std::string shareOfNode(const Node& node, const Resources& amounts, std::string_view resource)
{
    const Amount all = node.allocatable.of(resource);
    const Amount amount = amounts.of(resource);
    return fmt::format(
        "{} ({}%)", quantityText(resource, amount),
        all == 0 ? 0 : std::floor(100.0 * static_cast<double>(amount) / static_cast<double>(all)));
}

std::string describeNodePods(const Frame& frame, const NodeState& state)
{
    std::vector<const Pod*> pods;
    pods.reserve(state.pods.size());
    for (const PodId id : state.pods) {
        pods.push_back(&frame.pods[id]);
    }
    std::ranges::sort(pods, {}, [](const Pod* pod) {
        return std::tie(pod->podTemplate->namespaceName, pod->name);
    });
    std::string text = fmt::format(
        "Non-terminated Pods:\t({} in total)\n"
        "  Namespace\tName\t\tCPU Requests\tCPU Limits\tMemory Requests\tMemory Limits\tAge\n"
        "  ---------\t----\t\t------------\t----------\t---------------\t-------------\t---\n",
        pods.size());
    const Node& node = *state.object;
    for (const Pod* pod : pods) {
        const PodTemplate& shape = *pod->podTemplate;
        text += fmt::format("  {}\t{}\t", shape.namespaceName, pod->name);
        for (const std::string_view resource : {cpuResource, memoryResource}) {
            text += fmt::format("\t{}\t{}", shareOfNode(node, shape.requests, resource),
                                shareOfNode(node, shape.limits, resource));
        }
        text += fmt::format("\t{}\n", ageText(frame.now - pod->created));
    }
    return text;
}

std::string describeAllocation(const Frame& frame, const NodeState& state)
{
    const Node& node = *state.object;
    Resources limits;
    for (const PodId id : state.pods) {
        limits += frame.pods[id].podTemplate->limits;
    }
    std::string text = "Allocated resources:\n"
                       "  (Total limits may be over 100 percent, i.e., overcommitted.)\n"
                       "  Resource\tRequests\tLimits\n  --------\t--------\t------\n";
    for (const char* resource : {"cpu", "memory", "ephemeral-storage"}) {
        text +=
            fmt::format("  {}\t{}\t{}\n", resource, shareOfNode(node, state.requested, resource),
                        shareOfNode(node, limits, resource));
    }
    for (const auto& [name, amount] : node.allocatable) {
        if (isExtendedResource(name)) {
            text += fmt::format("  {}\t{}\t{}\n", name, state.requested.of(name), limits.of(name));
        }
    }
    return text;
}

std::string describeNode(const Frame& frame, const Resource& resource)
{
    const auto& state = resource.as<NodeState>();
    const Node& node = *state.object;
    std::vector<std::string> taints;
    std::ranges::transform(taintsOf(node), std::back_inserter(taints), &Taint::text);
    std::ranges::sort(taints);
    std::string amounts;
    for (const auto& [name, amount] : node.allocatable) {
        amounts += fmt::format("  {}:\t{}\n", name, quantityText(name, amount));
    }
    const Condition ready = readiness(state);
    return fmt::format("Name:\t{}\nRoles:\t{}\n", state.name(), commaList(rolesOf(node))) +
           describeLabels(frame, resource) +
           fmt::format("CreationTimestamp:\t{}\n", dateText(creationTime(frame, resource))) +
           listField("Taints", taints) + fmt::format("Unschedulable:\t{}\n", node.unschedulable) +
           fmt::format("Conditions:\n  Type\tStatus\tReason\n  ----\t------\t------\n"
                       "  {} \t{}\t{}\n",
                       ready.type, ready.status, ready.reason) +
           fmt::format("Addresses:\n  InternalIP:\t{}\n", addressOf(state)) +
           fmt::format("Capacity:\n{0}Allocatable:\n{0}", amounts) +
           fmt::format("System Info:\n  Kubelet Version:\t{}\n", kubeletVersion) +
           describeNodePods(frame, state) + describeAllocation(frame, state);
}

std::string describeConditions(const std::vector<Condition>& conditions)
{
    std::string text = "Conditions:\n  Type\tStatus\tReason\n  ----\t------\t------\n";
    for (const Condition& condition : conditions) {
        text += fmt::format("  {} \t{}\t{}\n", condition.type, condition.status, condition.reason);
    }
    return text;
}

std::string describeDeployment(const Frame& frame, const Resource& resource)
{
    const auto& state = resource.as<Workload>();
    const Deployment& deployment = asDeployment(*state.object);
    std::string text = describeName(resource);
    text += fmt::format("CreationTimestamp:\t{}\n", dateText(creationTime(frame, resource)));
    text += describeLabels(frame, resource);
    text += fmt::format("Selector:\t{}\n", deployment.selector.text());
    text += fmt::format(
        "Replicas:\t{} desired | {} updated | {} total | {} available | {} unavailable\n",
        deployment.replicas, updatedReplicas(frame, state), state.counts.active(),
        state.counts.available, unavailableReplicas(frame, state));
    text += fmt::format("StrategyType:\t{}\nMinReadySeconds:\t{}\n",
                        strategyName(deployment.strategy), deployment.minReady / 1s);
    if (deployment.strategy == Strategy::RollingUpdate) {
        text += fmt::format("RollingUpdateStrategy:\t{} max unavailable, {} max surge\n",
                            deployment.maxUnavailable.text(), deployment.maxSurge.text());
    }
    std::vector<std::string> old;
    std::string current;
    for (const RevisionId id : state.revisions) {
        const Revision& set = frame.revisions[id];
        (id == state.current ? current : old.emplace_back()) =
            fmt::format("{} ({}/{} replicas created)", set.name, set.counts.active(), set.desired);
    }
    return text + describeTemplate(*deployment.podTemplate) +
           describeConditions(conditionsOf(state)) +
           fmt::format("OldReplicaSets:\t{}\nNewReplicaSet:\t{}\n",
                       orNone(fmt::format("{}", fmt::join(old, ", "))), orNone(current));
}

std::string describeReplicaSet(const Frame& frame, const Resource& resource)
{
    const auto& set = resource.as<Revision>();
    const auto running = std::ranges::count_if(
        set.pods, [&](PodId id) { return phaseOf(frame.pods[id]) == "Running"; });
    return describeName(resource) + fmt::format("Selector:\t{}\n", selectorOf(frame, set).text()) +
           describeLabels(frame, resource) +
           fmt::format("Controlled By:\tDeployment/{}\nReplicas:\t{} current / {} desired\n"
                       "Pods Status:\t{} Running / {} Waiting / 0 Succeeded / 0 Failed\n",
                       frame.workloads[set.owner].name(), set.counts.active(), set.desired, running,
                       std::ssize(set.pods) - running) +
           describeTemplate(*set.podTemplate) +
           (set.refusal ? describeConditions({{"ReplicaFailure", "True", "FailedCreate"}}) : "");
}

std::string describeResource(const Frame& frame, const Resource& resource)
{
    switch (resource.type) {
    case Type::Pod: return describePod(frame, resource);
    case Type::Deployment: return describeDeployment(frame, resource);
    case Type::StatefulSet: return describeStatefulSet(frame, resource);
    case Type::DaemonSet: return describeDaemonSet(frame, resource);
    case Type::ControllerRevision:
        return describeName(resource) + describeLabels(frame, resource) +
               fmt::format("Revision:\t{}\n", resource.as<Revision>().number);
    case Type::ReplicaSet: return describeReplicaSet(frame, resource);
    case Type::Node: return describeNode(frame, resource);
    default: return describeObject(frame, resource);
    }
}

/// `describe pod web` matches every Pod with that prefix, unless one has exactly that name.
std::vector<Resource> describedResources(const CommandCall& call)
{
    const std::vector<std::string>& operands = call.arguments.operands();
    if (operands.size() == 2 && operands.front().find('/') == std::string::npos) {
        std::vector<Resource> matches =
            findResourcesIgnoringMissing(call, std::span(operands).first(1));
        std::erase_if(
            matches, [&](const Resource& each) { return !each.name.starts_with(operands.back()); });
        if (!matches.empty() && matches.front().name != operands.back()) {
            return matches;
        }
    }
    return findResources(call, operands, TypeWithoutName::MeansAll);
}

} // namespace

void runDescribe(const CommandCall& call)
{
    std::vector<std::string> descriptions;
    for (const Resource& resource : describedResources(call)) {
        const bool showsEvents =
            !isListed("LimitRange Namespace ResourceQuota Event", resource.kind().name) &&
            (!call.arguments.has("show-events") || call.arguments.isOn("show-events"));
        descriptions.push_back(
            alignedDescription(describeResource(call.frame, resource) +
                               (showsEvents ? describeEvents(call, resource) : "")));
        if (resource.type == Type::Endpoints && descriptions.size() == 1) {
            call.warn(endpointsWarning);
        }
    }
    call.output.standardOutput += fmt::format("{}", fmt::join(descriptions, "\n\n"));
}

} // namespace rollscope::kubernetes::kubectl
