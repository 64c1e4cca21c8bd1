#include "model/kubernetes/api/read_policies.h"

#include "model/kubernetes/api/field_rules.h"
#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/api/read_placement.h"

#include <algorithm>
#include <map>

namespace rollscope::kubernetes {
namespace {

ResourceQuota::Limit quotaLimitFor(const std::string& key)
{
    using enum ResourceQuota::Counts;
    if (key == "pods" || key == "count/pods") {
        return {key, Pods, std::string(podsResource)};
    }
    const bool isLimit = key.starts_with("limits.");
    const bool isRequest = key.starts_with("requests.");
    const std::string resource = isLimit || isRequest ? key.substr(key.find('.') + 1) : key;
    if (resource == cpuResource || resource == memoryResource || resource == "ephemeral-storage" ||
        resource.starts_with("hugepages-") || (isRequest && isExtendedResource(resource))) {
        return {key, isLimit ? Limits : Requests, resource};
    }
    return {key, Objects,
            key.ends_with("requests.storage") ? "storage" : std::string(podsResource)};
}

Selector readQuotaScopes(const Value& spec)
{
    using enum Requirement::Operator;
    static const std::map<std::string_view, Requirement::Operator> operators{
        {"In", In}, {"NotIn", NotIn}, {"DoesNotExist", DoesNotExist}};
    Selector scopes;
    for (const Value& scope : spec["scopes"].items()) {
        scopes.requirements.push_back({scope.text(), Exists, {}});
    }
    for (const Value& expression : spec.at({"scopeSelector", "matchExpressions"}).items()) {
        const auto op = operators.find(expression["operator"].text());
        Requirement& scope = scopes.requirements.emplace_back(Requirement{
            expression["scopeName"].text(), op == operators.end() ? Exists : op->second, {}});
        for (const Value& value : expression["values"].items()) {
            scope.values.push_back(value.text());
        }
    }
    return scopes;
}

/// Mirrors SetDefaults_LimitRangeItem.
void fillContainerDefaults(LimitRange::Item& item)
{
    const auto fill = [](Resources& amounts, const Resources& from) {
        for (const auto& [name, amount] : from) {
            amounts.set(name, amounts.has(name) ? amounts.of(name) : amount);
        }
    };
    fill(item.defaultLimits, item.max);
    fill(item.defaultRequests, item.defaultLimits);
    fill(item.defaultRequests, item.min);
}

} // namespace

ResourceQuota readQuota(const FieldReader& root, const Metadata& meta)
{
    ResourceQuota quota{.meta = meta, .tree = root.value()};
    for (const auto& [key, hard] : root["spec"]["hard"].members()) {
        ResourceQuota::Limit limit = quotaLimitFor(key);
        const std::optional<Amount> amount =
            limit.counts == ResourceQuota::Counts::Objects
                ? parseQuantity(limit.resource, hard.value().text())
                : readQuantity(hard, limit.resource);
        if (amount) {
            limit.hard = *amount;
            quota.limits.push_back(std::move(limit));
        }
    }
    std::ranges::sort(quota.limits, {}, &ResourceQuota::Limit::key);
    quota.scopes = readQuotaScopes(root.value()["spec"]);
    return quota;
}

LimitRange readLimitRange(const FieldReader& root, const Metadata& meta)
{
    static const std::map<std::string_view, LimitRange::Type> types{
        {"Container", LimitRange::Type::Container},
        {"Pod", LimitRange::Type::Pod},
        {"PersistentVolumeClaim", LimitRange::Type::Claim}};
    LimitRange range{.meta = meta, .tree = root.value()};
    for (const Value& written : root.value().at({"spec", "limits"}).items()) {
        const auto type = types.find(written["type"].text());
        if (type == types.end()) {
            continue;
        }
        LimitRange::Item item{type->second,
                              validQuantities(written["min"]),
                              validQuantities(written["max"]),
                              validQuantities(written["default"]),
                              validQuantities(written["defaultRequest"]),
                              {}};
        for (const Member& ratio : written["maxLimitRequestRatio"].members()) {
            if (const auto thousandths = parseQuantity(cpuResource, ratio.value.text())) {
                item.maxRatios.set(ratio.key, *thousandths);
            }
        }
        if (item.type == LimitRange::Type::Container) {
            fillContainerDefaults(item);
        }
        range.items.push_back(std::move(item));
    }
    return range;
}

DisruptionBudget readBudget(const FieldReader& root, const Metadata& meta)
{
    const FieldReader spec = root["spec"];
    DisruptionBudget budget{meta,
                            readSelector(spec["selector"]),
                            readShare(spec["minAvailable"]),
                            readShare(spec["maxUnavailable"]),
                            root.value(),
                            spec.value()["unhealthyPodEvictionPolicy"].text() == "AlwaysAllow"};
    if (budget.minAvailable && budget.maxUnavailable) {
        reportInvalid(spec["maxUnavailable"], "minAvailable and maxUnavailable cannot be both set");
    }
    return budget;
}

} // namespace rollscope::kubernetes
