#include "model/base/yaml/print.h"
#include "model/kubernetes/cluster/disruption.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/event_log.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/resource.h"
#include "model/kubernetes/kubectl/served_tree.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

namespace rollscope::kubernetes::kubectl {

namespace {

struct Column {
    std::string_view heading;
    std::string text;
    bool isWide = false; ///< shown only by `-o wide`
};

using Columns = std::vector<Column>;

Columns podColumns(const Frame& frame, const Pod& pod, const Column& age)
{
    int ready = 0;
    int total = 0;
    Time lastRestart = setupTime;
    for (std::size_t index = 0; index < pod.containers.size(); ++index) {
        const ContainerStatus& status = pod.containers[index];
        if (pod.podTemplate->containers[index].role != Container::Role::Init) {
            ++total;
            ready += status.ready ? 1 : 0;
        }
        if (status.restarts > 0 && status.lastExit) {
            lastRestart = std::max(lastRestart, status.lastExit->at);
        }
    }
    const std::string since = fmt::format(" ({} ago)", ageText(frame.now - lastRestart));
    return {{"READY", fmt::format("{}/{}", ready, total)},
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

/// A resource's row of `kubectl get`, after its name.
std::vector<Column> columnsOf(const Frame& frame, const Resource& resource)
{
    const Column age{"AGE", ageText(frame.now - creationTime(frame, resource))};
    switch (resource.type) {
    case Type::Pod: return podColumns(frame, resource.as<Pod>(), age);
    case Type::Deployment: return deploymentColumns(frame, resource.as<Workload>(), age);
    case Type::ReplicaSet: return replicaSetColumns(frame, resource.as<Revision>(), age);
    case Type::Node: return nodeColumns(resource.as<NodeState>(), age);
    case Type::Service: return serviceColumns(frame, resource.object<Service>(), age);
    case Type::Endpoints: return endpointsColumns(frame, resource.object<Service>(), age);
    case Type::DisruptionBudget:
        return budgetColumns(frame, resource.object<DisruptionBudget>(), age);
    case Type::Quota: return quotaColumns(frame, resource.object<ResourceQuota>(), age);
    case Type::Claim: return claimColumns(resource.object<VolumeClaim>(), age);
    case Type::ConfigMap:
        return {{"DATA", std::to_string(resource.object<ConfigMap>().data.size())}, age};
    case Type::Event: break;
    }
    return {};
}

constexpr std::string_view realOutputFormats =
    "custom-columns,custom-columns-file,go-template,go-template-file,json,jsonpath,jsonpath-as-"
    "json,jsonpath-file,name,template,templatefile,wide,yaml";

std::string outputFormat(const Arguments& arguments)
{
    const std::string given = arguments.text("output");
    std::string format = given.substr(0, given.find('='));
    if (format.empty() || format == "wide" || format == "name" || format == "yaml") {
        return format;
    }
    if (std::ranges::count(splitAt(realOutputFormats, ','), format) > 0) {
        throw notSimulated(fmt::format("the output format \"{}\"", format),
                           "; use wide, name or yaml");
    }
    throw Failure(fmt::format("error: unable to match a printer suitable for the output format "
                              "\"{}\", allowed formats are: {}",
                              given, realOutputFormats));
}

/// Builds one table of `kubectl get`.
class Listing {
public:
    explicit Listing(const Arguments& arguments)
        : m_isWide(arguments.text("output") == "wide"),
          m_showsNamespace(arguments.isOn("all-namespaces")),
          m_showsHeadings(!arguments.isOn("no-headers"))
    {
    }

    void add(std::string_view namespaceName, std::vector<Column> row)
    {
        if (m_showsNamespace && !namespaceName.empty()) {
            row.insert(row.begin(), {"NAMESPACE", std::string(namespaceName)});
        }
        std::erase_if(row, [&](const Column& column) { return column.isWide && !m_isWide; });
        if (m_text.empty() && m_showsHeadings) {
            appendLine(row, &Column::heading);
        }
        appendLine(row, &Column::text);
    }

    std::string text() const { return alignedTable(m_text); }

private:
    void appendLine(const std::vector<Column>& row, auto Column::* part)
    {
        for (const Column& column : row) {
            m_text.append(column.*part) += &column == &row.back() ? '\n' : '\t';
        }
    }

    bool m_isWide;
    bool m_showsNamespace;
    bool m_showsHeadings;
    std::string m_text;
};

void printTables(const CommandCall& call, const std::vector<Resource>& resources, bool namesTypes)
{
    for (auto next = resources.begin(); next != resources.end();) {
        const Type type = next->type;
        Listing listing(call.arguments);
        for (; next != resources.end() && next->type == type; ++next) {
            std::vector<Column> row = columnsOf(call.frame, *next);
            row.insert(row.begin(),
                       {"NAME", namesTypes ? next->reference() : std::string(next->name)});
            if (call.arguments.isOn("show-labels")) {
                row.push_back({"LABELS", commaList(pairsOf(*next->labels))});
            }
            listing.add(next->namespaceName, std::move(row));
        }
        // The table's final newline makes the blank line between two tables.
        const std::string table = listing.text();
        call.print(next == resources.end() ? table.substr(0, table.size() - 1) : table);
        if (type == Type::Endpoints) {
            call.warn("Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 "
                      "EndpointSlice");
        }
    }
}

void printYaml(const CommandCall& call, const std::vector<Resource>& resources, bool namesOne)
{
    std::vector<Value> items;
    items.reserve(resources.size());
    for (const Resource& resource : resources) {
        items.push_back(servedTree(call.frame, resource));
    }
    if (items.empty()) {
        return;
    }
    const Value list = Value()
                           .with("apiVersion", Value::string("v1"))
                           .with("kind", Value::string("List"))
                           .withAt({"metadata", "resourceVersion"}, Value::string(""));
    call.print(yamlText(namesOne ? items.front() : list.with("items", Value::list(items))));
}

struct EventRow {
    Type type = Type::Pod;
    std::string_view name;
    std::string_view namespaceName;
    ApiEvent event;
};

/// Events outlive their objects, so this includes removed Pods and ReplicaSets.
std::vector<EventRow> eventRows(const CommandCall& call)
{
    std::vector<EventRow> rows;
    const std::string wanted = call.namespaceName();
    const bool wantsAll = call.arguments.isOn("all-namespaces");
    const auto add = [&](Type type, auto id, std::string_view name, std::string_view space) {
        if (call.events != nullptr && (wantsAll || space == wanted)) {
            for (ApiEvent& event : call.events->eventsOf(call.frame, id)) {
                rows.push_back({type, name, space, std::move(event)});
            }
        }
    };
    for (const NodeState& node : call.frame.nodes) {
        add(Type::Node, node.id, node.name(), "default");
    }
    for (const Workload& deployment : call.frame.workloads) {
        const Metadata& meta = deployment.object->meta;
        add(Type::Deployment, deployment.id, meta.name, meta.namespaceName);
    }
    for (const Revision& set : call.frame.revisions) {
        add(Type::ReplicaSet, set.id, set.name, set.podTemplate->namespaceName);
    }
    for (const Pod& pod : call.frame.pods) {
        add(Type::Pod, pod.id, pod.name, pod.podTemplate->namespaceName);
    }
    std::ranges::stable_sort(rows, {}, [](const EventRow& row) { return row.event.last; });
    return rows;
}

void printEvents(const CommandCall& call)
{
    const std::vector<EventRow> rows = eventRows(call);
    Listing listing(call.arguments);
    for (const auto& [type, name, namespaceName, event] : rows) {
        listing.add(namespaceName, {{"LAST SEEN", ageText(call.frame.now - event.last)},
                                    {"TYPE", event.isWarning ? "Warning" : "Normal"},
                                    {"REASON", std::string(event.reason)},
                                    {"OBJECT", fmt::format("{}/{}", kindOf(type).singular(), name)},
                                    {"SOURCE", std::string(event.from), true},
                                    {"MESSAGE", event.message},
                                    {"FIRST SEEN", ageText(call.frame.now - event.first), true},
                                    {"COUNT", std::to_string(event.count), true}});
    }
    call.print(rows.empty()
                   ? fmt::format("No resources found in {} namespace.", call.namespaceName())
                   : listing.text());
}

} // namespace

void runGet(const CommandCall& call)
{
    const std::vector<std::string>& operands = call.arguments.operands();
    if (operands.empty()) {
        throw Failure("error: Required resource not specified.\nSee 'kubectl get -h' for help and "
                      "examples");
    }
    const std::string format = outputFormat(call.arguments);
    const bool hasSlash = operands.front().find('/') != std::string::npos;
    const std::vector<Type> types = hasSlash ? std::vector<Type>() : typesNamed(operands.front());
    if (types == std::vector{Type::Event}) {
        if (operands.size() > 1 || format == "yaml" || format == "name") {
            throw notSimulated("anything but a table of all events");
        }
        printEvents(call);
        return;
    }
    if (call.arguments.has("sort-by")) {
        throw notSimulated("--sort-by for anything but events");
    }
    const std::vector<Resource> resources =
        findResources(call, operands, TypeWithoutName::MeansAll);
    if (format == "yaml") {
        printYaml(call, resources, resources.size() == 1 && operands.size() == (hasSlash ? 1 : 2));
    } else if (format == "name") {
        for (const Resource& resource : resources) {
            call.print(resource.reference());
        }
    } else {
        const bool areMixed = std::ranges::adjacent_find(resources, std::ranges::not_equal_to(),
                                                         &Resource::type) != resources.end();
        printTables(call, resources, areMixed || types.size() > 1);
    }
}

} // namespace rollscope::kubernetes::kubectl
