#include "model/kubernetes/api/resources.h"
#include "model/kubernetes/api/validation/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace rollscope::kubernetes::validation {
namespace {

bool isHugePages(std::string_view name)
{
    return name.starts_with("hugepages-");
}

bool isContainerResource(std::string_view name)
{
    return isAmong(name, {"cpu", "memory", "ephemeral-storage"}) || isHugePages(name);
}

bool isObjectCount(std::string_view name)
{
    return isAmong(name, {"pods", "services", "services.nodeports", "services.loadbalancers",
                          "configmaps", "secrets", "persistentvolumeclaims", "resourcequotas",
                          "replicationcontrollers"});
}

bool isComputeQuota(std::string_view name)
{
    return isAmong(
        name, {"cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory"});
}

bool isQuotaResource(std::string_view name)
{
    return isContainerResource(name) || isObjectCount(name) || isComputeQuota(name) ||
           name.starts_with("requests.hugepages-") ||
           isAmong(name,
                   {"requests.storage", "requests.ephemeral-storage", "limits.ephemeral-storage"});
}

bool hasDomain(std::string_view name)
{
    return name.find('/') != name.npos;
}

double amountOf(const Cursor& quantity)
{
    return quantityOf(quantity.value()).value_or(0);
}

void checkAmount(const Cursor& quantity)
{
    quantity.atLeast(0);
    const std::string_view name = quantity.key();
    const bool isCounted =
        isObjectCount(name) || (isExtendedResource(name) && !name.starts_with("requests."));
    if (isCounted && std::fmod(std::round(amountOf(quantity) * 1000), 1000) != 0) {
        quantity.refuseValue("is not a whole number");
    }
}

void checkContainerResourceName(const Cursor& quantity)
{
    const std::string_view name = quantity.key();
    quantity.keyName(NameRule::LabelKey);
    if (hasDomain(name) ? isExtendedResource(name) && name.starts_with("requests.")
                        : !isContainerResource(name)) {
        quantity.refuseKey("a resource is cpu, memory, ephemeral-storage, hugepages-SIZE, or a "
                           "name with a domain, such as nvidia.com/gpu");
    }
}

/// Checks huge pages in the `requests` and `limits` of a container or a Pod.
void checkHugePages(const Cursor& resources)
{
    const auto asksFor = [&](std::string_view name) {
        return resources["requests"][name].isSet() || resources["limits"][name].isSet();
    };
    for (const Cursor& quantity : resources["limits"].members()) {
        if (!isHugePages(quantity.key())) {
            continue;
        }
        const std::string_view size = quantity.key().substr(quantity.key().find('-') + 1);
        const double page = quantityOf(Value::string(std::string(size))).value_or(0);
        if (page <= 0 || std::fmod(amountOf(quantity), page) != 0) {
            quantity.refuseValue("is not a whole number of pages");
        }
        if (!asksFor(cpuResource) && !asksFor(memoryResource)) {
            quantity.forbid("without cpu or memory");
        }
    }
}

void checkClaims(const Cursor& claims, const Cursor& podSpec)
{
    std::set<std::pair<std::string_view, std::string_view>> seen;
    for (const Cursor& claim : claims.items()) {
        const Cursor name = claim["name"];
        claim["request"].name(NameRule::DnsLabel);
        if (!name.require()) {
            continue;
        }
        if (std::ranges::none_of(podSpec["resourceClaims"].value().items(), [&](const Value& each) {
                return each["name"].text() == name.text();
            })) {
            name.refuseValue("is not among the Pod's resourceClaims");
        } else if (!seen.emplace(name.text(), claim["request"].text()).second) {
            name.refuseValue("is given twice");
        }
    }
}

/// The sum over the running containers, or the peak during initialization if that is higher.
double containersRequest(const Cursor& podSpec, std::string_view resource)
{
    double running = 0;
    double starting = 0;
    for (const Cursor& list : {podSpec["initContainers"], podSpec["containers"]}) {
        for (const Cursor& container : list.items()) {
            const double request = amountOf(container["resources"]["requests"][resource]);
            if (list.key() == "containers" || container["restartPolicy"].is({"Always"})) {
                running += request;
            } else {
                starting = std::max(starting, running + request);
            }
        }
    }
    return std::max(running, starting);
}

void checkPodLevelAmount(const Cursor& quantity, const Cursor& podSpec)
{
    const std::string_view name = quantity.key();
    if (!isAmong(name, {"cpu", "memory"}) && !isHugePages(name)) {
        quantity.refuseKey("only cpu, memory and hugepages-SIZE can be set for a whole Pod");
        return;
    }
    quantity.atLeast(0);
    if (quantity.parent().key() == "limits") {
        for (const Cursor& container : podSpec["containers"].items()) {
            if (const Cursor own = container["resources"]["limits"][name];
                isLargerQuantity(own, quantity)) {
                own.refuseValue("is more than the limit of the whole Pod");
            }
        }
        return;
    }
    const Cursor limit = podSpec["resources"]["limits"][name];
    if (isLargerQuantity(quantity, limit)) {
        quantity.refuseValue("is more than the limit");
    } else if (isHugePages(name) && (!limit.isSet() || isLargerQuantity(limit, quantity))) {
        quantity.refuseValue("needs an equal limit");
    }
    constexpr double roundingError = 1e-12;
    if (containersRequest(podSpec, name) > amountOf(quantity) * (1 + roundingError)) {
        quantity.refuseValue("is less than the Pod's containers request together");
    }
}

void checkQuotaScope(const Cursor& scope, const Cursor& hard, std::set<std::string_view>& seen)
{
    scope.oneOf({"Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "PriorityClass",
                 "CrossNamespacePodAffinity", "VolumeAttributesClass"});
    const std::string& name = scope.text();
    if (!seen.insert(name).second) {
        return;
    }
    if (seen.contains(name.starts_with("Not") ? name.substr(3) : "Not" + name)) {
        scope.refuseValue("contradicts another scope");
    }
    for (const Cursor& quantity : hard.members()) {
        const std::string_view key = quantity.key();
        const bool applies = name == "VolumeAttributesClass"
                                 ? isAmong(key, {"persistentvolumeclaims", "requests.storage"})
                                 : key == "pods" || (name != "BestEffort" && isComputeQuota(key));
        if (isQuotaResource(key) && !applies) {
            scope.refuseValue(fmt::format("is not a scope that can limit {}", key));
        }
    }
}

void checkLimitAmounts(const Cursor& limit)
{
    const bool isForPods = limit["type"].is({"Pod", "Container"});
    for (const std::string_view key :
         {"min", "max", "default", "defaultRequest", "maxLimitRequestRatio"}) {
        for (const Cursor& quantity : limit[key].members()) {
            const std::string_view name = quantity.key();
            if (isForPods) {
                checkContainerResourceName(quantity);
            } else if (!hasDomain(name) && !isQuotaResource(name) && name != "storage") {
                quantity.refuseKey("is not the name of a resource");
            }
        }
    }
    const WordList rising = {"min", "defaultRequest", "default", "max"};
    for (const auto* lower = rising.begin(); lower != rising.end(); ++lower) {
        for (const Cursor& quantity : limit[*lower].members()) {
            const auto* passed = std::find_if(lower + 1, rising.end(), [&](std::string_view upper) {
                return isLargerQuantity(quantity, limit[upper][quantity.key()]);
            });
            if (passed != rising.end()) {
                quantity.refuseValue(fmt::format("is more than {}", *passed));
            }
        }
    }
    for (const Cursor& ratio : limit["maxLimitRequestRatio"].members()) {
        ratio.atLeast(1);
        const Cursor least = limit["min"][ratio.key()];
        const Cursor most = limit["max"][ratio.key()];
        if (least.isSet() && most.isSet() && amountOf(ratio) > amountOf(most) / amountOf(least)) {
            ratio.refuseValue("is more than max divided by min");
        }
    }
    for (const Cursor& request : limit["defaultRequest"].members()) {
        const std::string_view name = request.key();
        const Cursor upper = limit[limit["default"][name].isSet() ? "default" : "max"][name];
        if ((isExtendedResource(name) || isHugePages(name)) && isLargerQuantity(upper, request)) {
            request.refuseValue(
                "must equal the default limit, as this resource cannot be overcommitted");
        }
    }
}

} // namespace

void checkContainerResources(const Cursor& resources, const Cursor& podSpec)
{
    for (const Cursor& amounts : {resources["requests"], resources["limits"]}) {
        for (const Cursor& quantity : amounts.members()) {
            checkContainerResourceName(quantity);
        }
    }
    checkHugePages(resources);
    checkClaims(resources["claims"], podSpec);
}

void checkPodResources(const Cursor& podSpec)
{
    for (const Cursor& quantity : podSpec["overhead"].members()) {
        checkContainerResourceName(quantity);
    }
    const Cursor resources = podSpec["resources"];
    resources["claims"].forbid("for a whole Pod");
    for (const Cursor& amounts : {resources["requests"], resources["limits"]}) {
        for (const Cursor& quantity : amounts.members()) {
            checkPodLevelAmount(quantity, podSpec);
        }
    }
    checkHugePages(resources);
}

void checkQuota(const Cursor& quota)
{
    const Cursor spec = quota["spec"];
    const Cursor hard = spec["hard"];
    for (const Cursor& quantity : hard.members()) {
        quantity.keyName(NameRule::LabelKey);
        if (!hasDomain(quantity.key()) && !isQuotaResource(quantity.key())) {
            quantity.refuseKey("is not something that a quota limits, as pods, requests.cpu, "
                               "count/deployments.apps and requests.nvidia.com/gpu are");
        }
        checkAmount(quantity);
    }
    std::set<std::string_view> scopes;
    for (const Cursor& scope : spec["scopes"].items()) {
        checkQuotaScope(scope, hard, scopes);
    }
    scopes.clear();
    for (const Cursor& requirement : spec["scopeSelector"]["matchExpressions"].items()) {
        const Cursor scope = requirement["scopeName"];
        const Cursor op = requirement["operator"];
        if (!scope.require() || !op.require()) {
            continue;
        }
        checkQuotaScope(scope, hard, scopes);
        scope.is({"PriorityClass", "VolumeAttributesClass"})
            ? op.oneOf({"In", "NotIn", "Exists", "DoesNotExist"})
            : op.oneOf({"Exists"});
        requirement["values"].requireExactlyIf(op.is({"In", "NotIn"}), "operator is In or NotIn");
    }
}

void checkLimitRange(const Cursor& limitRange)
{
    const Cursor limits = limitRange["spec"]["limits"];
    limits.requireUnique("type");
    for (const Cursor& limit : limits.items()) {
        const Cursor type = limit["type"];
        if (type.require()) {
            hasDomain(type.text()) ? type.name(NameRule::LabelKey)
                                   : type.oneOf({"Container", "Pod", "PersistentVolumeClaim"});
        }
        for (const Cursor& defaults : {limit["default"], limit["defaultRequest"]}) {
            if (type.is({"Pod"}) && !defaults.value().members().empty()) {
                defaults.forbid("when type is Pod");
            }
        }
        if (type.is({"PersistentVolumeClaim"}) && !limit["min"]["storage"].isSet()) {
            limit["max"]["storage"].require("for claims, unless min.storage is set");
        }
        checkLimitAmounts(limit);
    }
}

void checkNodeResources(const Cursor& status)
{
    for (const Cursor& amounts : {status["capacity"], status["allocatable"]}) {
        for (const Cursor& quantity : amounts.members()) {
            checkAmount(quantity);
        }
    }
}

} // namespace rollscope::kubernetes::validation
