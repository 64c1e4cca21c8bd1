#include "model/kubernetes/kubectl/describe.h"

#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/describe_template.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

std::string describeName(const Resource& resource)
{
    return fmt::format("Name:\t{}\nNamespace:\t{}\n", resource.name, resource.namespaceName);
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
    const auto& state = resource.as<DeploymentState>();
    const Deployment& deployment = *state.object;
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
    for (const ReplicaSetId id : state.replicaSets) {
        const ReplicaSet& set = frame.replicaSets[id];
        (id == state.current ? current : old.emplace_back()) =
            fmt::format("{} ({}/{} replicas created)", set.name, set.counts.active(), set.desired);
    }
    // A Deployment's Events describe past scaling, which a frame does not store.
    return text + describeTemplate(*deployment.podTemplate) +
           describeConditions(conditionsOf(state)) +
           fmt::format("OldReplicaSets:\t{}\nNewReplicaSet:\t{}\nEvents:\t<not simulated>\n",
                       orNone(fmt::format("{}", fmt::join(old, ", "))), orNone(current));
}

std::string describeReplicaSet(const Frame& frame, const Resource& resource)
{
    const auto& set = resource.as<ReplicaSet>();
    const auto running = std::ranges::count_if(
        set.pods, [&](PodId id) { return phaseOf(frame.pods[id]) == "Running"; });
    return describeName(resource) + fmt::format("Selector:\t{}\n", selectorOf(frame, set).text()) +
           describeLabels(frame, resource) +
           fmt::format("Controlled By:\tDeployment/{}\nReplicas:\t{} current / {} desired\n"
                       "Pods Status:\t{} Running / {} Waiting / 0 Succeeded / 0 Failed\n",
                       frame.deployments[set.owner].object->meta.name, set.counts.active(),
                       set.desired, running, std::ssize(set.pods) - running) +
           describeTemplate(*set.podTemplate) +
           (set.refusal ? describeConditions({{"ReplicaFailure", "True", "FailedCreate"}}) : "") +
           describeEvents(frame, resource);
}

std::string describeService(const Frame& frame, const Resource& resource)
{
    const auto& service = resource.object<Service>();
    const Value& spec = service.tree["spec"];
    std::string text =
        describeName(resource) + describeLabels(frame, resource) +
        fmt::format("Selector:\t{}\nType:\t{}\nIP:\t{}\n", commaList(pairsOf(service.selector)),
                    spec["type"].isSet() ? spec["type"].text() : "ClusterIP",
                    addressOf(frame, service));
    for (std::size_t index = 0; index < service.ports.size(); ++index) {
        const ServicePort& port = service.ports[index];
        const Value& written = spec["ports"].items()[index]["protocol"];
        const std::string protocol = written.isSet() ? written.text() : "TCP";
        const auto asText = [](const auto& target) { return fmt::format("{}", target); };
        text += fmt::format(
            "Port:\t{}\t{}/{}\nTargetPort:\t{}/{}\nEndpoints:\t{}\n",
            port.name.empty() ? "<unset>" : port.name, port.port, protocol,
            std::visit(asText, port.targetPort), protocol,
            fmt::join(endpointsOf(frame, {service.meta, service.selector, {port}}), ","));
    }
    return text + "Events:\t<none>\n";
}

std::string describeResource(const Frame& frame, const Resource& resource)
{
    switch (resource.type) {
    case Type::Pod: return describePod(frame, resource);
    case Type::Deployment: return describeDeployment(frame, resource);
    case Type::ReplicaSet: return describeReplicaSet(frame, resource);
    case Type::Node: return describeNode(frame, resource);
    case Type::Service: return describeService(frame, resource);
    default:
        throw Failure(fmt::format("error: describing {0} is not simulated; try \"kubectl get {0}\"",
                                  namesOf(resource.type).plural));
    }
}

/// `describe pod web` matches every Pod with that prefix, unless one has exactly that name.
std::vector<Resource> describedResources(const Invocation& call)
{
    const std::vector<std::string>& operands = call.arguments.operands();
    if (operands.size() == 2 && operands.front().find('/') == std::string::npos) {
        std::vector<Resource> like = allOf(call.frame, typesNamed(operands.front()).front());
        std::erase_if(like, [&](const Resource& each) {
            return !each.name.starts_with(operands.back()) ||
                   (each.type != Type::Node && each.namespaceName != call.namespaceName());
        });
        if (!like.empty() && like.front().name != operands.back()) {
            return like;
        }
    }
    return findResources(call, operands, BareType::MeansAll);
}

} // namespace

std::string describeLabels(const Frame& frame, const Resource& resource)
{
    return listField("Labels", pairsOf(*resource.labels)) +
           listField("Annotations", pairsOf(annotationsOf(frame, resource), ": "));
}

std::string describeEvents(const Frame& frame, const Resource& resource)
{
    std::string rows;
    for (const ImpliedEvent& event : recentEvents(frame, resource)) {
        rows += fmt::format("  {}\t{}\t{}\t{}\t{}\n", event.isWarning ? "Warning" : "Normal",
                            event.reason, ageText(frame.now - event.at), event.from, event.message);
    }
    return rows.empty() ? "Events:\t<none>\n"
                        : "Events:\n  Type\tReason\tAge\tFrom\tMessage\n"
                          "  ----\t------\t----\t----\t-------\n" +
                              rows;
}

void runDescribe(const Invocation& call)
{
    std::vector<std::string> descriptions;
    for (const Resource& resource : describedResources(call)) {
        descriptions.push_back(alignedDescription(describeResource(call.frame, resource)));
    }
    if (!descriptions.empty()) {
        call.print(fmt::format("{}", fmt::join(descriptions, "\n\n")));
    }
}

} // namespace rollscope::kubernetes::kubectl
