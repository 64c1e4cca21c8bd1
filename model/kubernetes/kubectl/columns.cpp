#include "model/kubernetes/kubectl/columns.h"

#include "model/kubernetes/cluster/disruption.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

namespace rollscope::kubernetes::kubectl {
namespace {

using Columns = std::vector<Column>;

Columns podColumns(const Frame& frame, const Pod& pod, const Column& age)
{
    int ready = 0;
    int lasting = 0;
    Time lastRestart = longAgo;
    for (std::size_t index = 0; index < pod.containers.size(); ++index) {
        const ContainerStatus& status = pod.containers[index];
        if (pod.podTemplate->containers[index].role != Container::Role::Init) {
            ++lasting;
            ready += status.ready ? 1 : 0;
        }
        if (status.restarts > 0 && status.lastExit) {
            lastRestart = std::max(lastRestart, status.lastExit->at);
        }
    }
    const std::string since = fmt::format(" ({} ago)", ageText(frame.now - lastRestart));
    return {{"READY", fmt::format("{}/{}", ready, lasting)},
            {"STATUS", podStatusText(pod, frame.now)},
            {"RESTARTS", std::to_string(pod.restarts()) + (pod.restarts() > 0 ? since : "")},
            age,
            {"IP", orNone(addressOf(pod)), true},
            {"NODE",
             pod.node ? frame.nodes[*pod.node].name() : orNone(pod.podTemplate->placement.nodeName),
             true},
            {"NOMINATED NODE", "<none>", true},
            {"READINESS GATES", "<none>", true}};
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

Columns deploymentColumns(const Frame& frame, const DeploymentState& state, const Column& age)
{
    const Deployment& deployment = *state.object;
    return withTemplateColumns(
        {{"READY", fmt::format("{}/{}", state.counts.ready, deployment.replicas)},
         {"UP-TO-DATE", std::to_string(updatedReplicas(frame, state))},
         {"AVAILABLE", std::to_string(state.counts.available)},
         age},
        *deployment.podTemplate, deployment.selector);
}

Columns replicaSetColumns(const Frame& frame, const ReplicaSet& set, const Column& age)
{
    return withTemplateColumns({{"DESIRED", std::to_string(set.desired)},
                                {"CURRENT", std::to_string(set.counts.active())},
                                {"READY", std::to_string(set.counts.ready)},
                                age},
                               *set.podTemplate, selectorOf(frame, set));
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
    const Value& spec = service.tree["spec"];
    std::vector<std::string> ports;
    for (const Value& port : spec["ports"].items()) {
        ports.push_back(fmt::format("{}{}{}/{}", port["port"].text(),
                                    port["nodePort"].isSet() ? ":" : "", port["nodePort"].text(),
                                    textOr(port["protocol"], "TCP")));
    }
    return {{"TYPE", textOr(spec["type"], "ClusterIP")},
            {"CLUSTER-IP", addressOf(frame, service)},
            {"EXTERNAL-IP", spec["type"].text() == "LoadBalancer" ? "<pending>" : "<none>"},
            {"PORT(S)", commaList(ports)},
            age,
            {"SELECTOR", commaList(pairsOf(service.selector)), true}};
}

Columns endpointsColumns(const Frame& frame, const Service& service, const Column& age)
{
    constexpr std::size_t shown = 3;
    std::vector<std::string> endpoints = endpointsOf(frame, service);
    const std::size_t count = endpoints.size();
    endpoints.resize(std::min(count, shown));
    return {{"ENDPOINTS", commaList(endpoints) +
                              (count > shown ? fmt::format(" + {} more...", count - shown) : "")},
            age};
}

Columns budgetColumns(const Frame& frame, const DisruptionBudget& budget, const Column& age)
{
    return {{"MIN AVAILABLE", budget.minAvailable ? budget.minAvailable->text() : "N/A"},
            {"MAX UNAVAILABLE", budget.maxUnavailable ? budget.maxUnavailable->text() : "N/A"},
            {"ALLOWED DISRUPTIONS", std::to_string(budgetStatus(frame, budget).allowed())},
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
    const char* access = claim.access == VolumeClaim::Access::OneNode  ? "RWO"
                         : claim.access == VolumeClaim::Access::OnePod ? "RWOP"
                                                                       : "RWX";
    return {{"STATUS", "Bound"},
            {"VOLUME", textOr(spec["volumeName"], claim.meta.name.c_str())},
            {"CAPACITY", spec.at({"resources", "requests", "storage"}).text()},
            {"ACCESS MODES", access},
            {"STORAGECLASS", spec["storageClassName"].text()},
            {"VOLUMEATTRIBUTESCLASS", "<unset>"},
            age};
}

} // namespace

std::vector<Column> columnsOf(const Frame& frame, const Resource& resource)
{
    const Column age{"AGE", ageText(frame.now - creationTime(frame, resource))};
    switch (resource.type) {
    case Type::Pod: return podColumns(frame, resource.as<Pod>(), age);
    case Type::Deployment: return deploymentColumns(frame, resource.as<DeploymentState>(), age);
    case Type::ReplicaSet: return replicaSetColumns(frame, resource.as<ReplicaSet>(), age);
    case Type::Node: return nodeColumns(resource.as<NodeState>(), age);
    case Type::Service: return serviceColumns(frame, resource.object<Service>(), age);
    case Type::Endpoints: return endpointsColumns(frame, resource.object<Service>(), age);
    case Type::Budget: return budgetColumns(frame, resource.object<DisruptionBudget>(), age);
    case Type::Quota: return quotaColumns(frame, resource.object<ResourceQuota>(), age);
    case Type::Claim: return claimColumns(resource.object<VolumeClaim>(), age);
    case Type::ConfigMap:
        return {{"DATA", std::to_string(resource.object<ConfigMap>().data.size())}, age};
    case Type::Event: break;
    }
    return {};
}

} // namespace rollscope::kubernetes::kubectl
