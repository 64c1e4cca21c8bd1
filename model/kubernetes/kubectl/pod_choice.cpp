#include "model/kubernetes/kubectl/pod_choice.h"

#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {

std::string podOperand(const std::string& operand)
{
    return operand.find('/') == std::string::npos ? "pod/" + operand : operand;
}

std::vector<const Pod*> selectedPods(const Frame& frame, const Resource& resource)
{
    std::vector<const Pod*> pods;
    if (resource.type == Type::Service) {
        for (const Resource& pod : allOf(frame, Type::Pod)) {
            if (serviceSelects(resource.object<Service>(), *pod.as<Pod>().podTemplate)) {
                pods.push_back(&pod.as<Pod>());
            }
        }
        return pods;
    }
    if (!resource.isWorkload() && resource.type != Type::ReplicaSet) {
        throw Failure(fmt::format(
            "error: cannot get the logs from *v1.{0}: selector for *v1.{0} not implemented",
            kindOf(resource.type).name));
    }
    for (const RevisionId set : resource.isWorkload() ? resource.as<Workload>().revisions
                                                      : std::vector{resource.as<Revision>().id}) {
        for (const PodId id : frame.revisions[set].pods) {
            pods.push_back(&frame.pods[id]);
        }
    }
    return pods;
}

const Pod& chosenPod(const CommandCall& call, const Resource& resource)
{
    if (resource.type == Type::Pod) {
        return resource.as<Pod>();
    }
    const std::vector<const Pod*> pods = selectedPods(call.frame, resource);
    if (pods.empty()) {
        throw Failure("error: timed out waiting for the condition");
    }
    const Pod& first = *std::ranges::min(pods, {}, [](const Pod* pod) {
        return std::tuple(!pod->node, phaseOf(*pod) != "Running", !pod->ready, pod->readySince);
    });
    if (pods.size() > 1 && call.output.result.command.kind == CommandKind::Logs) {
        call.warn(fmt::format("Found {} pods, using pod/{}", pods.size(), first.name));
    }
    return first;
}

std::size_t chosenContainer(const CommandCall& call, const Pod& pod, const std::string& name)
{
    const std::vector<Container>& containers = pod.podTemplate->containers;
    if (!name.empty()) {
        const auto named = std::ranges::find(containers, name, &Container::name);
        if (named == containers.end()) {
            throw Failure(
                fmt::format("error: container {} is not valid for pod {}", name, pod.name));
        }
        return named - containers.begin();
    }
    const std::size_t main = pod.podTemplate->mainContainerIndex();
    if (containers.size() > 1) {
        std::vector<std::string> names;
        for (std::size_t step = 0; step < containers.size(); ++step) {
            const std::size_t index = (main + step) % containers.size();
            names.push_back(containers[index].name + (index < main ? " (init)" : ""));
        }
        call.warn(fmt::format("Defaulted container \"{}\" out of: {}", containers[main].name,
                              fmt::join(names, ", ")));
    }
    return main;
}

void requireKubelet(const Frame& frame, const Pod& pod)
{
    if (const NodeState& node = frame.nodes[*pod.node]; frame.isDown(node.id)) {
        throw Failure(
            fmt::format("Error from server: dial tcp {}:10250: i/o timeout", addressOf(node)));
    }
}

} // namespace rollscope::kubernetes::kubectl
