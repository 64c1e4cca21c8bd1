#include "model/kubernetes/cluster/disruption.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/commands.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

std::vector<Resource> namedNodes(const Invocation& call)
{
    const std::string_view command = commandWords(call.transcript.result.command.kind);
    if (call.arguments.operands().empty() && !call.arguments.has("selector")) {
        throw Failure(fmt::format(
            "error: USAGE: {0} NODE [flags]\nSee 'kubectl {0} -h' for help and examples", command));
    }
    std::vector<std::string> operands{"nodes"};
    for (const std::string& operand : call.arguments.operands()) {
        operands.push_back(operand.substr(operand.find('/') + 1));
    }
    return findResources(call, operands);
}

void setCordon(const Invocation& call, const Resource& node, bool cordoned)
{
    const Value flag = cordoned ? fromCommand(Value::boolean(true)) : Value();
    const Update outcome =
        update(call, node, editableTree(node).withAt({"spec", "unschedulable"}, flag));
    call.report(node.reference(),
                fmt::format("{}{}cordoned", outcome == Update::Unchanged ? "already " : "",
                            cordoned ? "" : "un"));
}

std::string qualifiedName(const Pod& pod)
{
    return pod.podTemplate->namespaceName + '/' + pod.name;
}

/// A kind of Pod that a drain refuses to touch unless a flag says that it may.
struct DrainObstacle {
    std::string_view flag;
    std::string_view refusal;
    std::string_view warning;
    std::vector<std::string> pods;
};

std::vector<DrainObstacle> drainObstacles(const Frame& frame, const NodeState& node)
{
    DrainObstacle daemons{"ignore-daemonsets",
                          "DaemonSet-managed Pods (use --ignore-daemonsets to ignore)",
                          "ignoring DaemonSet-managed Pods"};
    DrainObstacle stored{"delete-emptydir-data",
                         "Pods with local storage (use --delete-emptydir-data to override)", ""};
    // kubectl 1.34 does say "cannot delete" twice.
    DrainObstacle bare{"force",
                       "cannot delete Pods that declare no controller (use --force to override)",
                       "deleting Pods that declare no controller"};
    for (const PodId id : node.pods) {
        const Pod& pod = frame.pods[id];
        const std::string controller = controllerKind(frame, pod);
        if (controller == "DaemonSet") {
            daemons.pods.push_back(qualifiedName(pod));
        }
        if (staysInDrain(frame, pod)) {
            continue;
        }
        if (std::ranges::any_of(pod.podTemplate->tree.at({"spec", "volumes"}).items(),
                                [](const Value& volume) { return volume["emptyDir"].isSet(); })) {
            stored.pods.push_back(qualifiedName(pod));
        }
        if (controller.empty()) {
            bare.pods.push_back(qualifiedName(pod));
        }
    }
    std::vector<DrainObstacle> obstacles{daemons, stored, bare};
    std::erase_if(obstacles, [](const DrainObstacle& each) { return each.pods.empty(); });
    return obstacles;
}

void failDrain(const Invocation& call, const NodeState& node,
               const std::vector<std::string>& errors)
{
    const bool isOne = errors.size() == 1;
    call.fail(fmt::format("error: unable to drain node \"{0}\" due to error: {1}{2}{3}, continuing "
                          "command...\nThere are pending nodes to be drained:\n {0}\n{4}",
                          node.name(), isOne ? "" : "[", fmt::join(errors, ", "), isOne ? "" : "]",
                          fmt::join(errors, "\n")));
}

bool mayDrain(const Invocation& call, const NodeState& node)
{
    std::vector<std::string> refusals;
    std::vector<std::string> warnings;
    for (DrainObstacle& obstacle : drainObstacles(call.frame, node)) {
        std::ranges::sort(obstacle.pods);
        const std::string pods = fmt::format("{}", fmt::join(obstacle.pods, ", "));
        if (!call.arguments.isOn(obstacle.flag)) {
            refusals.push_back(fmt::format("cannot delete {}: {}", obstacle.refusal, pods));
        } else if (!obstacle.warning.empty()) {
            warnings.push_back(fmt::format("{}: {}", obstacle.warning, pods));
        }
    }
    if (!refusals.empty()) {
        failDrain(call, node, refusals);
    } else if (!warnings.empty()) {
        call.warn(fmt::format("Warning: {}", fmt::join(warnings, "; ")));
    }
    return refusals.empty();
}

void startDrain(const Invocation& call, const Resource& resource)
{
    const auto& node = resource.as<NodeState>();
    call.write(DrainNode{node.id});
    std::vector<std::string> errors;
    for (const Eviction& eviction : planEvictions(call.frame, node.id)) {
        const Pod& pod = call.frame.pods[eviction.pod];
        call.report("evicting pod", qualifiedName(pod));
        if (eviction.hasSeveralBudgets) {
            errors.push_back(fmt::format("error when evicting pods/\"{}\" -n \"{}\": This pod has "
                                         "more than one PodDisruptionBudget, which the eviction "
                                         "subresource does not support.",
                                         pod.name, pod.podTemplate->namespaceName));
        } else if (eviction.refusedBy) {
            call.warn(fmt::format("error when evicting pods/\"{}\" -n \"{}\" (will retry after "
                                  "5s): Cannot evict pod as it would violate the pod's disruption "
                                  "budget.",
                                  pod.name, pod.podTemplate->namespaceName));
        }
    }
    if (!errors.empty()) {
        failDrain(call, node, errors);
    } else if (std::ranges::all_of(node.pods, [&](PodId id) {
                   return staysInDrain(call.frame, call.frame.pods[id]);
               })) {
        call.report(resource.reference(), "drained");
    }
}

} // namespace

void runCordon(const Invocation& call)
{
    for (const Resource& node : namedNodes(call)) {
        setCordon(call, node, true);
    }
}

void runUncordon(const Invocation& call)
{
    for (const Resource& node : namedNodes(call)) {
        setCordon(call, node, false);
    }
}

void runDrain(const Invocation& call)
{
    if (call.arguments.number("grace-period").value_or(-1) >= 0) {
        call.warn("Warning: --grace-period is not simulated; each Pod keeps its own");
    }
    const std::vector<Resource> nodes = namedNodes(call);
    for (const Resource& node : nodes) {
        setCordon(call, node, true);
    }
    for (const Resource& node : nodes) {
        if (mayDrain(call, node.as<NodeState>())) {
            startDrain(call, node);
        }
    }
}

} // namespace rollscope::kubernetes::kubectl
