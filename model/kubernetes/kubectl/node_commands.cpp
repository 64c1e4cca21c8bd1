#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/cluster/disruption.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/commands.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace rollscope::kubernetes::kubectl {

namespace {

std::vector<Resource> namedNodes(const CommandCall& call)
{
    const std::string_view command = commandWords(call.output.result.command.kind);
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

void setCordon(const CommandCall& call, const Resource& node, bool cordoned)
{
    const Value flag = cordoned ? fromCommand(Value::boolean(true)) : Value();
    const UpdateResult outcome =
        update(call, node, editableTree(node).withAt({"spec", "unschedulable"}, flag));
    call.report(node.reference(),
                fmt::format("{}{}cordoned", outcome == UpdateResult::Unchanged ? "already " : "",
                            cordoned ? "" : "un"));
}

std::string qualifiedName(const Pod& pod)
{
    return pod.podTemplate->namespaceName + '/' + pod.name;
}

/// A kind of Pod that a drain refuses to touch unless a flag says that it may.
struct DrainFilter {
    std::string_view flag;
    std::string_view refusal;
    std::string_view warning;
    std::vector<std::string> pods;
};

std::vector<DrainFilter> drainFilters(const Frame& frame, const NodeState& node)
{
    DrainFilter daemons{"ignore-daemonsets",
                        "DaemonSet-managed Pods (use --ignore-daemonsets to ignore)",
                        "ignoring DaemonSet-managed Pods"};
    DrainFilter stored{"delete-emptydir-data",
                       "Pods with local storage (use --delete-emptydir-data to override)", ""};
    // kubectl 1.34 does say "cannot delete" twice.
    DrainFilter bare{"force",
                     "cannot delete Pods that declare no controller (use --force to override)",
                     "deleting Pods that declare no controller"};
    for (const PodId id : node.pods) {
        const Pod& pod = frame.pods[id];
        const std::string controller = controllerKind(frame, pod);
        if (controller == "DaemonSet") {
            daemons.pods.push_back(qualifiedName(pod));
        }
        if (isSkippedByDrain(frame, pod)) {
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
    std::vector<DrainFilter> filters{daemons, stored, bare};
    std::erase_if(filters, [](const DrainFilter& each) { return each.pods.empty(); });
    return filters;
}

void failDrain(const CommandCall& call, const NodeState& node,
               const std::vector<std::string>& errors)
{
    const bool isOne = errors.size() == 1;
    call.fail(fmt::format("error: unable to drain node \"{0}\" due to error: {1}{2}{3}, continuing "
                          "command...\nThere are pending nodes to be drained:\n {0}\n{4}",
                          node.name(), isOne ? "" : "[", fmt::join(errors, ", "), isOne ? "" : "]",
                          fmt::join(errors, "\n")));
}

bool mayDrain(const CommandCall& call, const NodeState& node)
{
    std::vector<std::string> refusals;
    std::vector<std::string> warnings;
    for (DrainFilter& filter : drainFilters(call.frame, node)) {
        std::ranges::sort(filter.pods);
        const std::string pods = fmt::format("{}", fmt::join(filter.pods, ", "));
        if (!call.arguments.isOn(filter.flag)) {
            refusals.push_back(fmt::format("cannot delete {}: {}", filter.refusal, pods));
        } else if (!filter.warning.empty()) {
            warnings.push_back(fmt::format("{}: {}", filter.warning, pods));
        }
    }
    if (!refusals.empty()) {
        failDrain(call, node, refusals);
    } else if (!warnings.empty()) {
        call.warn(fmt::format("Warning: {}", fmt::join(warnings, "; ")));
    }
    return refusals.empty();
}

std::string budgetRefusal(const Pod& pod)
{
    return fmt::format("error when evicting pods/\"{}\" -n \"{}\" (will retry after 5s): Cannot "
                       "evict pod as it would "
                       "violate the pod's disruption budget.",
                       pod.name, pod.podTemplate->namespaceName);
}

/// Reports each Pod when it is gone, and each refused eviction as often as kubectl tries again.
class DrainWatch {
public:
    static constexpr Duration retryPeriod = 5s;

    DrainWatch(const Frame& frame, const std::vector<Resource>& nodes)
        : m_nextRetry(frame.now + retryPeriod)
    {
        for (const Resource& node : nodes) {
            for (const PodId id : node.as<NodeState>().pods) {
                if (!isSkippedByDrain(frame, frame.pods[id])) {
                    m_nodeOfPod.emplace(qualifiedName(frame.pods[id]), node.name);
                }
            }
        }
    }

    bool operator()(const CommandCall& call)
    {
        const bool retries = call.frame.now >= m_nextRetry;
        m_nextRetry += retries ? retryPeriod : 0s;
        std::map<std::string, std::string> left;
        for (const Pod& pod : call.frame.pods) {
            const auto awaited =
                pod.gone ? m_nodeOfPod.end() : m_nodeOfPod.find(qualifiedName(pod));
            if (awaited == m_nodeOfPod.end()) {
                continue;
            }
            left.insert(m_nodeOfPod.extract(awaited));
            if (retries && pod.evictionBlocker) {
                call.print("evicting pod " + qualifiedName(pod));
                call.print(budgetRefusal(pod));
            }
        }
        std::set<std::string> drained;
        for (const auto& [pod, node] : m_nodeOfPod) {
            call.print(fmt::format("pod/{} evicted", pod.substr(pod.find('/') + 1)));
            drained.insert(node);
        }
        for (const auto& [pod, node] : left) {
            drained.erase(node);
        }
        for (const std::string& node : drained) {
            call.print(fmt::format("node/{} drained", node));
        }
        m_nodeOfPod = std::move(left);
        return m_nodeOfPod.empty();
    }

private:
    std::map<std::string, std::string> m_nodeOfPod;
    Time m_nextRetry;
};

void startDrain(const CommandCall& call, const Resource& resource)
{
    const auto& node = resource.as<NodeState>();
    call.write(DrainNode{node.id});
    bool isRefused = false;
    std::vector<std::string> errors;
    for (const Eviction& eviction : planEvictions(call.frame, node.id)) {
        const Pod& pod = call.frame.pods[eviction.pod];
        call.report("evicting pod", qualifiedName(pod));
        if (call.isClientDryRun()) {
            continue;
        }
        if (eviction.hasSeveralBudgets) {
            errors.push_back(fmt::format("error when evicting pods/\"{}\" -n \"{}\": This pod has "
                                         "more than one PodDisruptionBudget, which the eviction "
                                         "subresource does not support.",
                                         pod.name, pod.podTemplate->namespaceName));
        } else if (eviction.refusedBy) {
            isRefused = true;
            call.warn(budgetRefusal(pod));
        }
    }
    if (!errors.empty()) {
        failDrain(call, node, errors);
    } else if ((call.isDryRun() && !isRefused) || std::ranges::all_of(node.pods, [&](PodId id) {
                   return isSkippedByDrain(call.frame, call.frame.pods[id]);
               })) {
        call.report(resource.reference(), "drained");
    }
}

/// "key=value:Effect" adds a taint; "key:Effect-" and "key-" remove.
struct TaintEdit {
    std::string text;
    std::string key;
    std::string value;
    std::optional<TaintEffect> effect;
    bool removes = false;
};

TaintEdit parseTaintEdit(const std::string& word)
{
    const auto usageError = [](const std::string& message) {
        return Failure(
            fmt::format("error: {}\nSee 'kubectl taint -h' for help and examples", message));
    };
    TaintEdit edit{.removes = word.ends_with('-')};
    edit.text = word.substr(0, word.size() - (edit.removes ? 1 : 0));
    const std::size_t colon = edit.text.find(':');
    const std::string pair = edit.text.substr(0, colon);
    edit.key = pair.substr(0, pair.find('='));
    edit.value = pair.substr(std::min(edit.key.size() + 1, pair.size()));
    if (colon == std::string::npos) {
        if (!edit.removes) {
            throw usageError("invalid taint spec: " + word);
        }
        return edit;
    }
    const std::string name = edit.text.substr(colon + 1);
    for (const TaintEffect effect :
         {TaintEffect::NoSchedule, TaintEffect::PreferNoSchedule, TaintEffect::NoExecute}) {
        if (effectName(effect) == name) {
            edit.effect = effect;
            return edit;
        }
    }
    throw usageError(fmt::format("invalid taint effect: {}, unsupported taint effect", name));
}

void taintNode(const CommandCall& call, const Resource& node, const std::vector<TaintEdit>& edits)
{
    const bool overwrites = call.arguments.isOn("overwrite");
    std::vector<Taint> taints = node.as<NodeState>().object->taints;
    std::vector<Taint> added;
    bool removes = false;
    for (const TaintEdit& edit : edits) {
        const std::size_t erased = std::erase_if(taints, [&](const Taint& taint) {
            return taint.key == edit.key && (!edit.effect || taint.effect == *edit.effect);
        });
        if (edit.removes && erased == 0) {
            throw Failure(fmt::format("error: taint \"{}\" not found", edit.text));
        }
        if (!edit.removes && erased > 0 && !overwrites) {
            throw Failure(fmt::format("error: node {} already has {} taint(s) with same effect(s) "
                                      "and --overwrite is false",
                                      node.name, edit.key));
        }
        if (!edit.removes) {
            added.push_back({edit.key, edit.value, *edit.effect});
        }
        removes = removes || edit.removes;
    }
    taints.insert(taints.begin(), added.begin(), added.end());
    if (update(call, node, editableTree(node).withAt({"spec", "taints"}, taintsTree(taints))) !=
        UpdateResult::Refused) {
        const bool modifies = overwrites || (removes && !added.empty());
        call.report(node.reference(), modifies ? "modified" : removes ? "untainted" : "tainted");
    }
}

} // namespace

void runCordon(const CommandCall& call)
{
    for (const Resource& node : namedNodes(call)) {
        setCordon(call, node, true);
    }
}

void runUncordon(const CommandCall& call)
{
    for (const Resource& node : namedNodes(call)) {
        setCordon(call, node, false);
    }
}

void runDrain(const CommandCall& call)
{
    if (call.arguments.number("grace-period").value_or(-1) >= 0) {
        call.warn("Warning: --grace-period is not simulated; each Pod keeps its own");
    }
    const Duration timeout = call.timeout();
    const std::vector<Resource> nodes = namedNodes(call);
    for (const Resource& node : nodes) {
        setCordon(call, node, true);
    }
    for (const Resource& node : nodes) {
        if (mayDrain(call, node.as<NodeState>())) {
            startDrain(call, node);
        }
    }
    if (!call.output.failed && !nodes.empty()) {
        call.block(
            {.poll = DrainWatch(call.frame, nodes),
             .timeout = timeout,
             .timeoutError = fmt::format(
                 "error: unable to drain node \"{}\" due to error: global timeout reached: {}",
                 nodes.front().name, call.arguments.text("timeout")),
             .period = DrainWatch::retryPeriod,
             .stopRemark = "Unlike a real drain, this one goes on without kubectl."});
    }
}

void runTaint(const CommandCall& call)
{
    std::vector<std::string> resources;
    std::vector<TaintEdit> edits;
    for (const std::string& word : call.arguments.operands()) {
        if (word.find_first_of("=:") != std::string::npos || word.ends_with('-')) {
            edits.push_back(parseTaintEdit(word));
        } else {
            resources.push_back(word);
        }
    }
    if (edits.empty()) {
        throw Failure("error: at least one taint update is required");
    }
    for (const Resource& node : findResources(call, resources)) {
        if (node.type != Type::Node) {
            throw Failure(
                fmt::format("error: invalid resource type {}, only node types are supported",
                            kindOf(node.type).singular()));
        }
        taintNode(call, node, edits);
    }
}

} // namespace rollscope::kubernetes::kubectl
