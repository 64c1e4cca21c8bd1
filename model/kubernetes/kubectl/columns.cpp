#include "model/kubernetes/kubectl/columns.h"

#include "model/base/yaml/print.h"
#include "model/kubernetes/cluster/disruption.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/kubectl/autoscaler_status.h"
#include "model/kubernetes/kubectl/json_path.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/served_tree.h"
#include "model/kubernetes/kubectl/status.h"
#include "model/kubernetes/kubectl/workload_kinds.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

Columns podColumns(const Frame& frame, const Pod& pod, const Column& age)
{
    int ready = 0;
    int total = 0;
    Time lastRestart = setupTime;
    for (std::size_t index = 0; index < pod.containers.size(); ++index) {
        const ContainerStatus& status = pod.containers[index];
        if (pod.podTemplate->containers[index].role != Container::Role::Init) {
            ++total;
            ready += status.ready && !pod.awaitsPostStart(index) ? 1 : 0;
        }
        if (status.restarts > 0 && status.lastExit) {
            lastRestart = std::max(lastRestart, status.lastExit->at);
        }
    }
    const std::string since = fmt::format(" ({} ago)", ageText(frame.now - lastRestart));
    return {{"READY", fmt::format("{}/{}", ready, total)},
            {"STATUS", podStatusText(pod, frame.now)},
            {"RESTARTS", std::to_string(pod.restarts()) + (pod.restarts() > 0 ? since : ""), false,
             std::to_string(pod.restarts())},
            age,
            {"IP", orNone(addressOf(pod)), true},
            {"NODE",
             pod.node ? frame.nodes[*pod.node].name() : orNone(pod.podTemplate->placement.nodeName),
             true},
            {"NOMINATED NODE",
             pod.nominatedNode ? frame.nodes[*pod.nominatedNode].name() : "<none>", true},
            {"READINESS GATES",
             pod.gatesPassed.empty()
                 ? "<none>"
                 : fmt::format("{}/{}",
                               std::count(pod.gatesPassed.begin(), pod.gatesPassed.end(), true),
                               pod.gatesPassed.size()),
             true}};
}

Columns withTemplateColumns(Columns columns, const PodTemplate& podTemplate,
                            const Selector& selector)
{
    std::vector<std::string> names;
    std::vector<std::string> images;
    for (const Container& container : podTemplate.containers) {
        if (container.role == Container::Role::Main) {
            names.push_back(container.name);
            images.push_back(container.image);
        }
    }
    columns.push_back({"CONTAINERS", commaList(names), true});
    columns.push_back({"IMAGES", commaList(images), true});
    columns.push_back({"SELECTOR", selector.text(), true});
    return columns;
}

Columns deploymentColumns(const Frame& frame, const Workload& state, const Column& age)
{
    const Deployment& deployment = asDeployment(*state.object);
    return withTemplateColumns(
        {{"READY", fmt::format("{}/{}", state.counts.ready, deployment.replicas)},
         {"UP-TO-DATE", std::to_string(updatedReplicas(frame, state))},
         {"AVAILABLE", std::to_string(state.counts.available)},
         age},
        *deployment.podTemplate, deployment.selector);
}

Columns replicaSetColumns(const Frame& frame, const Revision& set, const Column& age)
{
    return withTemplateColumns({{"DESIRED", std::to_string(set.desired)},
                                {"CURRENT", std::to_string(set.counts.active())},
                                {"READY", std::to_string(set.counts.ready)},
                                age},
                               *set.podTemplate, selectorOf(frame, set));
}

Columns otherWorkloadColumns(const Frame& frame, const Resource& resource, const Column& age)
{
    const auto& set = resource.as<Workload>();
    const bool isStateful = resource.type == Type::StatefulSet;
    Columns columns =
        withTemplateColumns((isStateful ? statefulSetColumns : daemonSetColumns)(frame, set, age),
                            *set.object->podTemplate, set.object->selector);
    if (isStateful) {
        columns.pop_back(); // it has no SELECTOR
    }
    return columns;
}

Columns controllerRevisionColumns(const Frame& frame, const Revision& revision, const Column& age)
{
    const WorkloadObject& owner = *frame.workloads[revision.owner].object;
    return {{"CONTROLLER",
             fmt::format("{}.apps/{}", kindOf(typeOf(owner)).singular(), owner.meta.name)},
            {"REVISION", std::to_string(revision.number)},
            age};
}

Columns nodeColumns(const NodeState& node, const Column& age)
{
    return {{"STATUS", fmt::format("{}{}", readiness(node).status == "True" ? "Ready" : "NotReady",
                                   node.object->unschedulable ? ",SchedulingDisabled" : "")},
            {"ROLES", commaList(rolesOf(*node.object))},
            age,
            {"VERSION", std::string(kubeletVersion)},
            {"INTERNAL-IP", addressOf(node), true},
            {"EXTERNAL-IP", "<none>", true},
            {"OS-IMAGE", "<unknown>", true},
            {"KERNEL-VERSION", "<unknown>", true},
            {"CONTAINER-RUNTIME", "<unknown>", true}};
}

std::string textOr(const Value& value, const char* fallback)
{
    return value.text().empty() ? fallback : value.text();
}

Columns serviceColumns(const Frame& frame, const Service& service, const Column& age)
{
    const Value spec = servedSpecOf(frame, service);
    std::vector<std::string> ports;
    for (const Value& port : spec["ports"].items()) {
        ports.push_back(fmt::format("{}{}{}/{}", port["port"].text(),
                                    port["nodePort"].isSet() ? ":" : "", port["nodePort"].text(),
                                    port["protocol"].text()));
    }
    return {{"TYPE", spec["type"].text()},
            {"CLUSTER-IP", addressOf(frame, service)},
            {"EXTERNAL-IP", spec["type"].text() == "LoadBalancer" ? "<pending>" : "<none>"},
            {"PORT(S)", commaList(ports)},
            age,
            {"SELECTOR", commaList(pairsOf(service.selector)), true}};
}

/// "a,b,c + 2 more..."
std::string shortList(std::vector<std::string> items)
{
    constexpr std::size_t shown = 3;
    const std::size_t count = items.size();
    items.resize(std::min(count, shown));
    return commaList(items) + (count > shown ? fmt::format(" + {} more...", count - shown) : "");
}

Columns budgetColumns(const Frame& frame, const DisruptionBudget& budget, const Column& age)
{
    return {{"MIN AVAILABLE", budget.minAvailable ? budget.minAvailable->text() : "N/A"},
            {"MAX UNAVAILABLE", budget.maxUnavailable ? budget.maxUnavailable->text() : "N/A"},
            {"ALLOWED DISRUPTIONS", std::to_string(disruptionStatus(frame, budget).allowed())},
            age};
}

Columns quotaColumns(const Frame& frame, const ResourceQuota& quota, const Column& age)
{
    Columns columns{{"REQUEST"}, {"LIMIT"}, age};
    for (const ResourceQuota::Limit& limit : quota.limits) {
        std::string& text = columns[limit.counts == ResourceQuota::Counts::Limits ? 1 : 0].text;
        text += fmt::format("{}{}: {}/{}", text.empty() ? "" : ", ", limit.key,
                            quantityText(limit.resource, quotaUsed(frame, quota, limit)),
                            quantityText(limit.resource, limit.hard));
    }
    return columns;
}

Columns claimColumns(const VolumeClaim& claim, const Column& age)
{
    const Value& spec = claim.tree["spec"];
    return {{"STATUS", "Bound"},
            {"VOLUME", textOr(spec["volumeName"], claim.meta.name.c_str())},
            {"CAPACITY", spec.at({"resources", "requests", "storage"}).text()},
            {"ACCESS MODES", accessModesOf(claim.tree)},
            {"STORAGECLASS", spec["storageClassName"].text()},
            {"VOLUMEATTRIBUTESCLASS", "<unset>"},
            age};
}

Columns volumeColumns(const Frame& frame, const PersistentVolume& volume, const Column& age)
{
    const Value& spec = volume.tree["spec"];
    const std::string claim = claimOf(frame, volume);
    return {{"CAPACITY", spec.at({"capacity", "storage"}).text()},
            {"ACCESS MODES", accessModesOf(volume.tree)},
            {"RECLAIM POLICY", textOr(spec["persistentVolumeReclaimPolicy"], "Retain")},
            {"STATUS", claim.empty() ? "Available" : "Bound"},
            {"CLAIM", claim},
            {"STORAGECLASS", spec["storageClassName"].text()},
            {"VOLUMEATTRIBUTESCLASS", "<unset>"},
            {"REASON", ""},
            age};
}

Columns priorityColumns(const PriorityClass& given, const Column& age)
{
    return {{"VALUE", std::to_string(given.priority.value)},
            {"GLOBAL-DEFAULT", given.isGlobalDefault ? "true" : "false"},
            age,
            {"PREEMPTIONPOLICY", given.priority.preempts ? "PreemptLowerPriority" : "Never"}};
}

Columns endpointSliceColumns(const Frame& frame, const Resource& resource, const Column& age)
{
    const Value tree = servedTree(frame, resource);
    const auto listAt = [&](std::string_view path) {
        std::vector<std::string> items;
        std::ranges::transform(valuesAtPath(tree, path), std::back_inserter(items), plainText);
        return items.empty() ? "<unset>" : shortList(items);
    };
    return {
        {"ADDRESSTYPE", "IPv4"},
        {"PORTS", listAt("ports[*].port")},
        {"ENDPOINTS", listAt("endpoints[*].addresses[*]"), false, canonicalJson(tree["endpoints"])},
        age};
}

Columns eventColumns(const Frame& frame, const Resource& resource)
{
    const auto& [type, name, container, event] = *resource.event;
    return {{"LAST SEEN", ageText(frame.now - event.last), false, std::to_string(event.count)},
            {"TYPE", event.isWarning ? "Warning" : "Normal"},
            {"REASON", std::string(event.reason)},
            {"OBJECT", fmt::format("{}/{}", kindOf(type).singular(), name)},
            {"SUBOBJECT", container.empty() ? "" : "spec.containers{" + container + '}', true},
            {"SOURCE", std::string(event.from), true},
            {"MESSAGE", event.message},
            {"FIRST SEEN", ageText(frame.now - event.first), true, ""},
            {"COUNT", std::to_string(event.count), true},
            {"NAME", std::string(resource.name), true}};
}

} // namespace

Columns columnsOf(const Frame& frame, const Resource& resource)
{
    const Column age{"AGE", ageText(frame.now - creationTime(frame, resource)), false, ""};
    switch (resource.type) {
    case Type::Pod: return podColumns(frame, resource.as<Pod>(), age);
    case Type::Deployment: return deploymentColumns(frame, resource.as<Workload>(), age);
    case Type::StatefulSet:
    case Type::DaemonSet: return otherWorkloadColumns(frame, resource, age);
    case Type::ControllerRevision:
        return controllerRevisionColumns(frame, resource.as<Revision>(), age);
    case Type::ReplicaSet: return replicaSetColumns(frame, resource.as<Revision>(), age);
    case Type::Node: return nodeColumns(resource.as<NodeState>(), age);
    case Type::Service: return serviceColumns(frame, resource.object<Service>(), age);
    case Type::Endpoints:
        return {{"ENDPOINTS", shortList(endpointsOf(frame, resource.object<Service>()))}, age};
    case Type::DisruptionBudget:
        return budgetColumns(frame, resource.object<DisruptionBudget>(), age);
    case Type::Quota: return quotaColumns(frame, resource.object<ResourceQuota>(), age);
    case Type::Claim: return claimColumns(resource.object<VolumeClaim>(), age);
    case Type::Volume: return volumeColumns(frame, resource.object<PersistentVolume>(), age);
    case Type::PriorityClass: return priorityColumns(resource.object<PriorityClass>(), age);
    case Type::ConfigMap:
        return {{"DATA", std::to_string(resource.object<ConfigMap>().data.size())}, age};
    case Type::EndpointSlice: return endpointSliceColumns(frame, resource, age);
    case Type::Namespace: return {{"STATUS", "Active"}, age};
    case Type::LimitRange: return {{"CREATED AT", timestampText(creationTime(frame, resource))}};
    case Type::Autoscaler: return autoscalerColumns(frame, resource.object<Autoscaler>(), age);
    case Type::Event: return eventColumns(frame, resource);
    case Type::Other: break;
    }
    return {age};
}

Columns eventsCommandColumns(const Frame& frame, const ListedEvent& listed)
{
    const ApiEvent& event = listed.event;
    return {{"LAST SEEN", eventAgeText(event, frame.now), false, std::to_string(event.count)},
            {"TYPE", event.isWarning ? "Warning" : "Normal"},
            {"REASON", std::string(event.reason)},
            {"OBJECT", fmt::format("{}/{}", kindOf(listed.subjectType).name, listed.subjectName)},
            {"MESSAGE", event.message}};
}

} // namespace rollscope::kubernetes::kubectl
