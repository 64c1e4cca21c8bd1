#include "model/kubernetes/kubectl/served_tree.h"

#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/cluster/disruption.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/autoscaler_status.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/status.h"
#include "model/kubernetes/kubectl/workload_kinds.h"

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
    return entries.empty() ? Value() : mapFromCommand(entries);
}

Value listIfAny(std::vector<Value> items)
{
    return items.empty() ? Value() : Value::list(std::move(items));
}

Value conditionsTree(const std::vector<Condition>& conditions)
{
    std::vector<Value> items;
    items.reserve(conditions.size());
    const auto timestamp = [](std::optional<Time> time) {
        return time ? Value::string(timestampText(*time)) : Value();
    };
    for (const Condition& condition : conditions) {
        items.push_back(mapOf({{"type", textIfAny(condition.type)},
                               {"status", textIfAny(condition.status)},
                               {"reason", textIfAny(condition.reason)},
                               {"message", textIfAny(condition.message)},
                               {"lastTransitionTime", timestamp(condition.since)},
                               {"lastUpdateTime", timestamp(condition.updated)}}));
    }
    return listIfAny(std::move(items));
}

Value countsTree(const PodCounts& counts)
{
    return mapOf({{"replicas", Value::number(counts.active())},
                  {"readyReplicas", countIfAny(counts.ready)},
                  {"availableReplicas", countIfAny(counts.available)}});
}

Value ownedBy(std::string_view kind, std::string_view name, std::string_view version = "apps/v1")
{
    const Value owner = mapOf({{"apiVersion", textIfAny(version)},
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
    const Value podTemplate = storedTemplate(set.podTemplate->tree)
                                  .withAt({"metadata", "labels"}, mapFromCommand(labels));
    return mapOf(
        {{"apiVersion", textIfAny("apps/v1")},
         {"metadata", ownedBy("Deployment", owner.meta.name)},
         {"spec", mapOf({{"replicas", Value::number(set.desired)},
                         {"minReadySeconds", countIfAny(static_cast<int>(set.minReady / 1s))},
                         {"selector", selector},
                         {"template", podTemplate}})},
         {"status", countsTree(set.counts)}});
}

Value controllerRevisionTree(const Frame& frame, const Revision& revision)
{
    const WorkloadObject& owner = *frame.workloads[revision.owner].object;
    return mapOf({{"apiVersion", textIfAny("apps/v1")},
                  {"metadata", ownedBy(owner.kind(), owner.meta.name)},
                  {"revision", Value::number(revision.number)}})
        .withAt({"data", "spec", "template"},
                storedTemplate(revision.podTemplate->tree).with("$patch", textIfAny("replace")));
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
    if (status.isRunning() && !pod.awaitsPostStart(index)) {
        state = Value().withAt({"running", "startedAt"}, textIfAny(timestampText(status.since)));
    } else if (status.phase == ContainerPhase::Finished) {
        state = std::exchange(last, Value::map({}));
    }
    return mapOf({{"name", textIfAny(pod.podTemplate->containers[index].name)},
                  {"image", textIfAny(pod.podTemplate->containers[index].image)},
                  {"ready", Value::boolean(status.ready && !pod.awaitsPostStart(index))},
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
    Value meta = Value::map({});
    if (pod.owner) {
        const auto [kind, name] = controllerOf(frame, pod);
        meta = ownedBy(kind, name);
    }
    if (pod.deleted) {
        meta =
            meta.with("deletionTimestamp", textIfAny(timestampText(*pod.deleted + pod.gracePeriod)))
                .with("deletionGracePeriodSeconds", Value::number(toSeconds(pod.gracePeriod)));
    }
    const Value node = pod.node ? textIfAny(frame.nodes[*pod.node].name()) : Value();
    return mapOf(
        {{"apiVersion", textIfAny("v1")},
         {"metadata", meta},
         {"spec", specOf(pod).with("nodeName", node)},
         {"status",
          mapOf({{"phase", textIfAny(phaseOf(pod))},
                 {"nominatedNodeName",
                  pod.nominatedNode ? textIfAny(frame.nodes[*pod.nominatedNode].name()) : Value()},
                 {"podIP", textIfAny(addressOf(pod))},
                 {"hostIP", pod.node ? textIfAny(addressOf(frame.nodes[*pod.node])) : Value()},
                 {"startTime", pod.node ? textIfAny(timestampText(pod.bound)) : Value()},
                 {"qosClass", textIfAny(qosClass(*pod.podTemplate))},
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
        .with(
            "status",
            mapOf({{"allocatable", mapFromCommand(amounts)},
                   {"capacity", mapFromCommand(amounts)},
                   {"addresses", Value::list({mapFromCommand(
                                     {{"address", addressOf(node)}, {"type", "InternalIP"}})})},
                   {"nodeInfo", mapFromCommand({{"kubeletVersion", std::string(kubeletVersion)}})},
                   {"conditions", conditionsTree({readiness(node)})}}));
}

Value backendTree(const Frame& frame, const Pod& pod)
{
    return mapOf({{"nodeName", textIfAny(frame.nodes[*pod.node].name())},
                  {"targetRef", mapFromCommand({{"kind", "Pod"},
                                                {"name", pod.name},
                                                {"namespace", pod.podTemplate->namespaceName}})}});
}

/// The ports that a Service's Pods are reached at.
Value backendPorts(const Frame& frame, const Service& service, bool namesAll)
{
    std::vector<Value> ports;
    const std::vector<const Pod*> pods = backendsOf(frame, service);
    const Value spec = servedSpecOf(frame, service);
    for (std::size_t index = 0; index < service.ports.size() && !pods.empty(); ++index) {
        const ServicePort& port = service.ports[index];
        if (const std::optional<int> target = targetPortOf(port, *pods.front())) {
            ports.push_back(
                mapOf({{"name", namesAll ? Value::string(port.name) : textIfAny(port.name)},
                       {"port", Value::number(*target)},
                       {"protocol", spec["ports"].items()[index]["protocol"]}}));
        }
    }
    return listIfAny(std::move(ports));
}

Value endpointsTree(const Frame& frame, const Service& service)
{
    std::vector<Value> ready;
    std::vector<Value> unready;
    for (const Pod* pod : backendsOf(frame, service)) {
        if (!pod->deleted) {
            (pod->ready ? ready : unready)
                .push_back(backendTree(frame, *pod).with("ip", textIfAny(addressOf(*pod))));
        }
    }
    const Value ports = backendPorts(frame, service, false);
    const Value subset = mapOf({{"addresses", listIfAny(ready)},
                                {"notReadyAddresses", listIfAny(unready)},
                                {"ports", ports}});
    const bool isEmpty = !ports.isSet() || (ready.empty() && unready.empty());
    return mapOf(
        {{"apiVersion", textIfAny("v1")}, {"subsets", isEmpty ? Value() : Value::list({subset})}});
}

Value endpointSliceTree(const Frame& frame, const Service& service)
{
    std::vector<Value> endpoints;
    for (const Pod* pod : backendsOf(frame, service)) {
        endpoints.push_back(
            backendTree(frame, *pod)
                .with("addresses", Value::list({textIfAny(addressOf(*pod))}))
                .with("conditions",
                      mapOf({{"ready", Value::boolean(pod->ready && !pod->deleted)},
                             {"serving", Value::boolean(pod->ready)},
                             {"terminating", Value::boolean(pod->deleted.has_value())}})));
    }
    const Value ports = backendPorts(frame, service, true);
    return mapOf({{"apiVersion", textIfAny("discovery.k8s.io/v1")},
                  {"addressType", textIfAny("IPv4")},
                  {"metadata", ownedBy("Service", service.meta.name, "v1")
                                   .with("generateName", textIfAny(service.meta.name + '-'))},
                  {"endpoints", endpoints.empty() ? Value::null() : Value::list(endpoints)},
                  {"ports", ports.isSet() ? ports : Value::null()}});
}

Value eventTree(const Resource& resource)
{
    const auto& [type, name, container, event] = *resource.event;
    const Value subject =
        mapOf({{"apiVersion", textIfAny(type == Type::Autoscaler     ? "autoscaling/v2"
                                        : kindOf(type).group.empty() ? "v1"
                                                                     : "apps/v1")},
               {"kind", textIfAny(kindOf(type).name)},
               {"name", textIfAny(name)},
               {"namespace", type == Type::Node ? Value() : textIfAny(resource.namespaceName)},
               {"fieldPath",
                container.empty() ? Value() : textIfAny("spec.containers{" + container + '}')}});
    return mapOf({{"apiVersion", textIfAny("v1")},
                  {"count", Value::number(static_cast<double>(event.count))},
                  {"eventTime", Value::null()},
                  {"firstTimestamp", textIfAny(timestampText(event.first))},
                  {"lastTimestamp", textIfAny(timestampText(event.last))},
                  {"involvedObject", subject},
                  {"message", textIfAny(event.message)},
                  {"reason", textIfAny(event.reason)},
                  {"reportingComponent", textIfAny(event.from)},
                  {"reportingInstance", Value::string("")},
                  {"source", mapOf({{"component", textIfAny(event.from)}})},
                  {"type", textIfAny(event.isWarning ? "Warning" : "Normal")}});
}

Value budgetTree(const Frame& frame, const DisruptionBudget& budget)
{
    const DisruptionStatus status = disruptionStatus(frame, budget);
    const Condition allowed = status.allowed() > 0
                                  ? Condition{"DisruptionAllowed", "True", "SufficientPods"}
                                  : Condition{"DisruptionAllowed", "False", "InsufficientPods"};
    return budget.tree.with("status",
                            mapOf({{"conditions", conditionsTree({allowed})},
                                   {"currentHealthy", Value::number(status.healthy)},
                                   {"desiredHealthy", Value::number(status.required)},
                                   {"disruptionsAllowed", Value::number(status.allowed())},
                                   {"expectedPods", Value::number(status.expected)}}));
}

Value quotaTree(const Frame& frame, const ResourceQuota& quota)
{
    Labels hard;
    Labels used;
    for (const ResourceQuota::Limit& limit : quota.limits) {
        hard[limit.key] = quantityText(limit.resource, limit.hard);
        used[limit.key] = quantityText(limit.resource, quotaUsed(frame, quota, limit));
    }
    return quota.tree.with("status",
                           mapOf({{"hard", mapFromCommand(hard)}, {"used", mapFromCommand(used)}}));
}

Value treeOfType(const Frame& frame, const Resource& resource)
{
    switch (resource.type) {
    case Type::Deployment: return deploymentTree(frame, resource.as<Workload>());
    case Type::StatefulSet:
        return storedTree(editableTree(resource))
            .with("status", statefulSetStatusTree(frame, resource.as<Workload>()));
    case Type::DaemonSet:
        return storedTree(editableTree(resource))
            .with("status", daemonSetStatusTree(frame, resource.as<Workload>()));
    case Type::ControllerRevision: return controllerRevisionTree(frame, resource.as<Revision>());
    case Type::ReplicaSet: return replicaSetTree(frame, resource.as<Revision>());
    case Type::Pod: return podTree(frame, resource.as<Pod>());
    case Type::Node: return nodeTree(resource.as<NodeState>());
    case Type::Endpoints: return endpointsTree(frame, resource.object<Service>());
    case Type::EndpointSlice: return endpointSliceTree(frame, resource.object<Service>());
    case Type::Event: return eventTree(resource);
    case Type::DisruptionBudget: return budgetTree(frame, resource.object<DisruptionBudget>());
    case Type::Autoscaler: return autoscalerTree(frame, resource.object<Autoscaler>());
    case Type::Quota: return quotaTree(frame, resource.object<ResourceQuota>());
    case Type::Service:
        return treeOf(resource.as<Object>())
            .with("spec", servedSpecOf(frame, resource.object<Service>()))
            .with("status", mapOf({{"loadBalancer", Value::map({})}}));
    case Type::Claim:
        return treeOf(resource.as<Object>()).with("status", mapFromCommand({{"phase", "Bound"}}));
    case Type::Namespace:
        return mapOf({{"apiVersion", textIfAny("v1")},
                      {"spec", mapOf({{"finalizers", Value::list({textIfAny("kubernetes")})}})},
                      {"status", mapFromCommand({{"phase", "Active"}})}});
    default: return treeOf(resource.as<Object>()).with("status", {});
    }
}

} // namespace

Value specOf(const Pod& pod)
{
    std::vector<Value> gates;
    for (const std::string& gate : pod.schedulingGates()) {
        gates.push_back(mapFromCommand({{"name", gate}}));
    }
    const Priority& priority = pod.podTemplate->priority;
    const Value spec = storedTemplate(pod.podTemplate->tree)["spec"].with(
        "schedulingGates", listIfAny(std::move(gates)));
    return priority.className.empty()
               ? spec
               : spec.with("priorityClassName", textIfAny(priority.className))
                     .with("priority", Value::number(priority.value));
}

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
    return tree.with("kind", textIfAny(resource.kind().name)).with("metadata", meta);
}

} // namespace rollscope::kubernetes::kubectl
