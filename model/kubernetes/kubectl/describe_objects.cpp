#include "model/kubernetes/kubectl/describe_objects.h"

#include "model/base/yaml/print.h"
#include "model/kubernetes/cluster/disruption.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/kubectl/autoscaler_status.h"
#include "model/kubernetes/kubectl/json_path.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/served_tree.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace rollscope::kubernetes::kubectl {
namespace {

std::string orUnset(const Value& value)
{
    return value.text().empty() ? "<unset>" : value.text();
}

std::string describeService(const Frame& frame, const Service& service)
{
    const Value spec = servedSpecOf(frame, service);
    std::string text = fmt::format("Selector:\t{0}\nType:\t{1}\nIP Family Policy:\t{2}\nIP "
                                   "Families:\tIPv4\nIP:\t{3}\nIPs:\t{3}\n",
                                   commaList(pairsOf(service.selector)), spec["type"].text(),
                                   spec["ipFamilyPolicy"].text(), spec["clusterIP"].text());
    for (std::size_t index = 0; index < service.ports.size(); ++index) {
        const Value& port = spec["ports"].items()[index];
        const std::string name = orUnset(port["name"]);
        const std::string& protocol = port["protocol"].text();
        text += fmt::format("Port:\t{0}\t{1}/{3}\nTargetPort:\t{2}/{3}\n", name,
                            port["port"].text(), port["targetPort"].text(), protocol);
        if (port["nodePort"].isSet()) {
            text += fmt::format("NodePort:\t{}\t{}/{}\n", name, port["nodePort"].text(), protocol);
        }
        text += fmt::format(
            "Endpoints:\t{}\n",
            fmt::join(
                endpointsOf(frame, {service.meta, service.selector, {service.ports[index]}, {}}),
                ","));
    }
    text += fmt::format("Session Affinity:\t{}\n", spec["sessionAffinity"].text());
    if (spec["externalTrafficPolicy"].isSet()) {
        text += fmt::format("External Traffic Policy:\t{}\n", spec["externalTrafficPolicy"].text());
    }
    return text +
           fmt::format("Internal Traffic Policy:\t{}\n", spec["internalTrafficPolicy"].text());
}

std::string describePorts(const Value& ports, std::string_view margin)
{
    std::string text =
        fmt::format("{0}Ports:\n{0}  Name\tPort\tProtocol\n{0}  ----\t----\t--------\n", margin);
    for (const Value& port : ports.items()) {
        text += fmt::format("{}  {}\t{}\t{}\n", margin, orUnset(port["name"]), port["port"].text(),
                            port["protocol"].text());
    }
    return text;
}

std::string describeEndpoints(const Value& tree)
{
    std::string text = "Subsets:\n";
    for (const Value& subset : tree["subsets"].items()) {
        const auto addresses = [&](std::string_view path) {
            std::vector<std::string> found;
            std::ranges::transform(valuesAtPath(subset, path), std::back_inserter(found),
                                   plainText);
            return commaList(found);
        };
        text += fmt::format("  Addresses:\t{}\n  NotReadyAddresses:\t{}\n{}\n",
                            addresses("addresses[*].ip"), addresses("notReadyAddresses[*].ip"),
                            describePorts(subset["ports"], "  "));
    }
    return text;
}

std::string describeEndpointSlice(const Value& tree)
{
    std::string text =
        "AddressType:\tIPv4\n" +
        (tree["ports"].isSet() ? describePorts(tree["ports"], "") : "Ports: <unset>\n") +
        (tree["endpoints"].isSet() ? "Endpoints:\n" : "Endpoints: <none>\n");
    for (const Value& endpoint : tree["endpoints"].items()) {
        text += fmt::format(
            "  - Addresses:\t{}\n    Conditions:\n      Ready:\t{}\n    Hostname:\t<unset>\n"
            "    TargetRef:\tPod/{}\n    NodeName:\t{}\n    Zone:\t<unset>\n",
            endpoint["addresses"].items().front().text(),
            endpoint.at({"conditions", "ready"}).asBool(),
            endpoint.at({"targetRef", "name"}).text(), endpoint["nodeName"].text());
    }
    return text;
}

std::string describeConfigMap(const ConfigMap& settings)
{
    std::string text = "\nData\n====\n";
    for (const auto& [key, value] : settings.data) {
        text += fmt::format("{}:\n----\n{}\n\n", key, value);
    }
    return text + "\nBinaryData\n====\n\n";
}

std::string describeBudget(const Frame& frame, const DisruptionBudget& budget)
{
    const DisruptionStatus status = disruptionStatus(frame, budget);
    const std::string bound =
        budget.minAvailable     ? "Min available:\t" + budget.minAvailable->text() + '\n'
        : budget.maxUnavailable ? "Max unavailable:\t" + budget.maxUnavailable->text() + '\n'
                                : "";
    return fmt::format("{}Selector:\t{}\nStatus:\n    Allowed disruptions:\t{}\n    Current:\t{}\n "
                       "   Desired:\t{}\n    Total:\t{}\n",
                       bound, budget.selector ? budget.selector->text() : "<unset>",
                       status.allowed(), status.healthy, status.required, status.expected);
}

std::string describeUsage(const Frame& frame, const ResourceQuota& quota, std::string_view margin)
{
    std::string text;
    for (const ResourceQuota::Limit& limit : quota.limits) {
        text += fmt::format("{}{}\t{}\t{}\n", margin, limit.key,
                            quantityText(limit.resource, quotaUsed(frame, quota, limit)),
                            quantityText(limit.resource, limit.hard));
    }
    return text;
}

std::string describeLimits(const LimitRange& range, std::string_view margin)
{
    std::string text = fmt::format(
        "{0}Type\tResource\tMin\tMax\tDefault Request\tDefault Limit\tMax Limit/Request Ratio\n"
        "{0}----\t--------\t---\t---\t---------------\t-------------\t-----------------------\n",
        margin);
    for (const LimitRange::Item& item : range.items) {
        const std::array columns{&item.min, &item.max, &item.defaultRequests, &item.defaultLimits,
                                 &item.maxRatios};
        std::set<std::string> names;
        for (const Resources* column : columns) {
            std::ranges::transform(*column, std::inserter(names, names.end()),
                                   &Resources::Entry::name);
        }
        for (const std::string& name : names) {
            constexpr std::array types{"Container", "Pod", "PersistentVolumeClaim"};
            text += fmt::format("{}{}\t{}", margin, types.at(static_cast<std::size_t>(item.type)),
                                name);
            for (const Resources* column : columns) {
                // A ratio is in thousandths, as cpu is.
                const std::string_view unit = column == &item.maxRatios ? cpuResource : name;
                text += '\t' + (column->has(name) ? quantityText(unit, column->of(name)) : "-");
            }
            text += '\n';
        }
    }
    return text;
}

std::string describeNamespace(const Frame& frame, std::string_view name)
{
    std::string quotas;
    for (const ResourceQuota* quota : frame.all<ResourceQuota>()) {
        if (quota->meta.namespaceName == name) {
            quotas += fmt::format("  Name:\t{}\n  Resource\tUsed\tHard\n  --------\t---\t---\n{}",
                                  quota->meta.name, describeUsage(frame, *quota, "  "));
        }
    }
    std::string limits;
    for (const LimitRange* range : frame.all<LimitRange>()) {
        limits += range->meta.namespaceName == name ? describeLimits(*range, " ") : "";
    }
    return fmt::format("Status:\tActive\n\n{}\n{}",
                       quotas.empty() ? "No resource quota.\n" : "Resource Quotas\n" + quotas,
                       limits.empty() ? "No LimitRange resource.\n" : "Resource Limits\n" + limits);
}

std::string describeClaim(const Frame& frame, const Resource& resource)
{
    const auto& claim = resource.object<VolumeClaim>();
    const Value& spec = claim.tree["spec"];
    std::vector<std::string> users;
    for (const Resource& pod : allOf(frame, Type::Pod)) {
        if (pod.namespaceName == resource.namespaceName &&
            std::ranges::count(pod.as<Pod>().podTemplate->claims, resource.name) > 0) {
            users.emplace_back(pod.name);
        }
    }
    return fmt::format("StorageClass:\t{}\nStatus:\tBound\nVolume:\t{}\n{}Finalizers:\t[kubernetes."
                       "io/pvc-protection]\n"
                       "Capacity:\t{}\nAccess Modes:\t{}\nVolumeMode:\t{}\n{}",
                       spec["storageClassName"].text(),
                       spec["volumeName"].isSet() ? spec["volumeName"].text() : claim.meta.name,
                       describeLabels(frame, resource),
                       spec.at({"resources", "requests", "storage"}).text(),
                       accessModesOf(claim.tree),
                       spec["volumeMode"].isSet() ? spec["volumeMode"].text() : "Filesystem",
                       listField("Used By", users));
}

std::string describeVolume(const Frame& frame, const PersistentVolume& volume)
{
    const Value& spec = volume.tree["spec"];
    const std::string claim = claimOf(frame, volume);
    std::string text =
        fmt::format("StorageClass:\t{}\nStatus:\t{}\nClaim:\t{}\nAccess "
                    "Modes:\t{}\nCapacity:\t{}\nNode Affinity:\t{}\n",
                    spec["storageClassName"].text(), claim.empty() ? "Available" : "Bound", claim,
                    accessModesOf(volume.tree), spec.at({"capacity", "storage"}).text(),
                    volume.nodeAffinity.empty() ? "<none>" : "\n  Required Terms:\t");
    for (std::size_t index = 0; index < volume.nodeAffinity.size(); ++index) {
        text += fmt::format("    Term {}:\t{}\n", index, volume.nodeAffinity[index].labels.text());
    }
    return text;
}

std::string describePriorityClass(const PriorityClass& given)
{
    return fmt::format("Value:\t{}\nGlobalDefault:\t{}\nPreemptionPolicy:\t{}\nDescription:\t{}\n",
                       given.priority.value, given.isGlobalDefault,
                       given.priority.preempts ? "PreemptLowerPriority" : "Never",
                       given.tree["description"].text());
}

} // namespace

std::string describeName(const Resource& resource)
{
    if (resource.namespaceName.empty()) {
        return fmt::format("Name:\t{}\n", resource.name);
    }
    return fmt::format("Name:\t{}\nNamespace:\t{}\n", resource.name, resource.namespaceName);
}

std::string describeLabels(const Frame& frame, const Resource& resource)
{
    return listField("Labels", pairsOf(*resource.labels)) +
           listField("Annotations", pairsOf(annotationsOf(frame, resource), ": "));
}

std::string describeObject(const Frame& frame, const Resource& resource)
{
    const std::string name = describeName(resource);
    const std::string heading = name + describeLabels(frame, resource);
    switch (resource.type) {
    case Type::Service: return heading + describeService(frame, resource.object<Service>());
    case Type::Endpoints: return heading + describeEndpoints(servedTree(frame, resource));
    case Type::EndpointSlice: return heading + describeEndpointSlice(servedTree(frame, resource));
    case Type::ConfigMap: return heading + describeConfigMap(resource.object<ConfigMap>());
    case Type::Namespace: return heading + describeNamespace(frame, resource.name);
    case Type::DisruptionBudget:
        return name + describeBudget(frame, resource.object<DisruptionBudget>());
    case Type::Quota:
        return name + "Resource\tUsed\tHard\n--------\t----\t----\n" +
               describeUsage(frame, resource.object<ResourceQuota>(), "");
    case Type::LimitRange: return name + describeLimits(resource.object<LimitRange>(), "");
    case Type::Autoscaler:
        return heading + describeAutoscaler(frame, resource.object<Autoscaler>());
    case Type::Volume: return heading + describeVolume(frame, resource.object<PersistentVolume>());
    case Type::PriorityClass: return name + describePriorityClass(resource.object<PriorityClass>());
    case Type::Claim: return name + describeClaim(frame, resource);
    default: break;
    }
    // As for a real Secret, the values are left out.
    const Value rest =
        servedTree(frame, resource).with("metadata", {}).with("data", {}).with("stringData", {});
    return heading + yamlText(rest);
}

} // namespace rollscope::kubernetes::kubectl
