#include "model/kubernetes/kubectl/describe.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rollscope::kubernetes::kubectl {
namespace {

/// "500m (12%)"
std::string shareOfNode(const Node& node, const Resources& amounts, std::string_view resource)
{
    const Amount all = node.allocatable.of(resource);
    const Amount amount = amounts.of(resource);
    return fmt::format(
        "{} ({}%)", quantityText(resource, amount),
        all == 0 ? 0 : std::floor(100.0 * static_cast<double>(amount) / static_cast<double>(all)));
}

std::string describeTenants(const Frame& frame, const NodeState& state)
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

} // namespace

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
           describeTenants(frame, state) + describeAllocation(frame, state) + "Events:\t<none>\n";
}

} // namespace rollscope::kubernetes::kubectl
