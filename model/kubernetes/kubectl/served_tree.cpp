#include "model/kubernetes/kubectl/served_tree.h"

#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/status.h"

#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

// The API server leaves out what is empty or 0.

Value textIfAny(std::string_view text)
{
    return text.empty() ? Value() : Value::string(std::string(text));
}

Value countIfAny(int count)
{
    return count == 0 ? Value() : Value::number(count);
}

Value mapIfAny(const Labels& entries)
{
    return entries.empty() ? Value() : commandMap(entries);
}

Value listIfAny(std::vector<Value> items)
{
    return items.empty() ? Value() : Value::list(std::move(items));
}

Value conditionsTree(const std::vector<Condition>& conditions)
{
    std::vector<Value> items;
    items.reserve(conditions.size());
    for (const Condition& condition : conditions) {
        items.push_back(mapOf({{"type", textIfAny(condition.type)},
                               {"status", textIfAny(condition.status)},
                               {"reason", textIfAny(condition.reason)}}));
    }
    return listIfAny(std::move(items));
}

Value countsTree(const PodCounts& counts)
{
    return mapOf({{"replicas", Value::number(counts.active())},
                  {"readyReplicas", countIfAny(counts.ready)},
                  {"availableReplicas", countIfAny(counts.available)}});
}

Value ownedBy(std::string_view kind, std::string_view name)
{
    const Value owner = mapOf({{"apiVersion", textIfAny("apps/v1")},
                               {"blockOwnerDeletion", Value::boolean(true)},
                               {"controller", Value::boolean(true)},
                               {"kind", textIfAny(kind)},
                               {"name", textIfAny(name)}});
    return mapOf({{"ownerReferences", Value::list({owner})}});
}

Value deploymentTree(const Frame& frame, const Workload& deployment)
{
    return storedTree(deployment.object->tree)
        .with("status",
              countsTree(deployment.counts)
                  .with("updatedReplicas", countIfAny(updatedReplicas(frame, deployment)))
                  .with("unavailableReplicas", countIfAny(unavailableReplicas(frame, deployment)))
                  .with("conditions", conditionsTree(conditionsOf(deployment))));
}

Value replicaSetTree(const Frame& frame, const Revision& set)
{
    const Deployment& owner = asDeployment(*frame.workloads[set.owner].object);
    const Labels& labels = set.podTemplate->labels;
    const Value selector =
        owner.tree.at({"spec", "selector"})
            .withAt({"matchLabels", templateHashLabel}, textIfAny(labels.at(templateHashLabel)));
    const Value podTemplate =
        storedTemplate(set.podTemplate->tree).withAt({"metadata", "labels"}, commandMap(labels));
    return mapOf(
        {{"apiVersion", textIfAny("apps/v1")},
         {"metadata", ownedBy("Deployment", owner.meta.name)},
         {"spec", mapOf({{"replicas", Value::number(set.desired)},
                         {"minReadySeconds", countIfAny(static_cast<int>(set.minReady / 1s))},
                         {"selector", selector},
                         {"template", podTemplate}})},
         {"status", countsTree(set.counts)}});
}

Value exitTree(const ContainerExit& exit)
{
    return mapOf(
        {{"terminated", mapOf({{"exitCode", Value::number(exit.code())},
                               {"reason", textIfAny(exit.reason())},
                               {"startedAt", textIfAny(timestampText(exit.at - exit.ranFor))},
                               {"finishedAt", textIfAny(timestampText(exit.at))}})}});
}

Value containerStatusTree(const Pod& pod, std::size_t index, Time now)
{
    const ContainerStatus& status = pod.containers[index];
    Value last = status.lastExit ? exitTree(*status.lastExit) : Value::map({});
    Value state = Value().withAt({"waiting", "reason"}, textIfAny(waitingReason(pod, status, now)));
    if (status.isRunning()) {
        state = Value().withAt({"running", "startedAt"}, textIfAny(timestampText(status.since)));
    } else if (status.phase == ContainerPhase::Finished) {
        state = std::exchange(last, Value::map({}));
    }
    return mapOf({{"name", textIfAny(pod.podTemplate->containers[index].name)},
                  {"image", textIfAny(pod.podTemplate->containers[index].image)},
                  {"ready", Value::boolean(status.ready)},
                  {"started", Value::boolean(status.started)},
                  {"restartCount", Value::number(status.restarts)},
                  {"state", state},
                  {"lastState", last}});
}

Value podTree(const Frame& frame, const Pod& pod)
{
    std::vector<Value> init;
    std::vector<Value> main;
    for (std::size_t index = 0; pod.node && index < pod.containers.size(); ++index) {
        const bool isMain = pod.podTemplate->containers[index].role == Container::Role::Main;
        (isMain ? main : init).push_back(containerStatusTree(pod, index, frame.now));
    }
    Value meta = pod.owner ? ownedBy("ReplicaSet", frame.ownerOf(pod)->name) : Value::map({});
    if (pod.deleted) {
        meta =
            meta.with("deletionTimestamp", textIfAny(timestampText(*pod.deleted + pod.gracePeriod)))
                .with("deletionGracePeriodSeconds", Value::number(toSeconds(pod.gracePeriod)));
    }
    const Value node = pod.node ? textIfAny(frame.nodes[*pod.node].name()) : Value();
    return mapOf({{"apiVersion", textIfAny("v1")},
                  {"metadata", meta},
                  {"spec", storedTemplate(pod.podTemplate->tree)["spec"].with("nodeName", node)},
                  {"status", mapOf({{"phase", textIfAny(phaseOf(pod))},
                                    {"podIP", textIfAny(addressOf(pod))},
                                    {"conditions", conditionsTree(conditionsOf(pod))},
                                    {"initContainerStatuses", listIfAny(std::move(init))},
                                    {"containerStatuses", listIfAny(std::move(main))}})}});
}

Value nodeTree(const NodeState& node)
{
    Labels amounts;
    for (const auto& [name, amount] : node.object->allocatable) {
        amounts[name] = quantityText(name, amount);
    }
    return node.object->tree.withAt({"spec", "taints"}, taintsTree(taintsOf(*node.object)))
        .with("status", mapOf({{"allocatable", commandMap(amounts)},
                               {"conditions", conditionsTree({readiness(node)})}}));
}

Value treeOfType(const Frame& frame, const Resource& resource)
{
    switch (resource.type) {
    case Type::Deployment: return deploymentTree(frame, resource.as<Workload>());
    case Type::ReplicaSet: return replicaSetTree(frame, resource.as<Revision>());
    case Type::Pod: return podTree(frame, resource.as<Pod>());
    case Type::Node: return nodeTree(resource.as<NodeState>());
    case Type::Endpoints: throw notSimulated("\"-o yaml\" for endpoints");
    default: return treeOf(resource.as<Object>()).with("status", {});
    }
}

} // namespace

Value servedTree(const Frame& frame, const Resource& resource)
{
    const Value tree = treeOfType(frame, resource);
    const Value meta =
        tree["metadata"]
            .with("name", textIfAny(resource.name))
            .with("namespace", textIfAny(resource.namespaceName))
            .with("labels", mapIfAny(*resource.labels))
            .with("annotations", mapIfAny(annotationsOf(frame, resource)))
            .with("creationTimestamp", textIfAny(timestampText(creationTime(frame, resource))))
            .with("managedFields", {});
    return tree.with("kind", textIfAny(kindOf(resource.type).name)).with("metadata", meta);
}

} // namespace rollscope::kubernetes::kubectl
