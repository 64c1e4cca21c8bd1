#include "model/cluster/quota.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope {
namespace {

/// A quota on cpu or memory makes every container state what it wants.
std::vector<std::string> containersSilentOn(const PodTemplate& podTemplate,
                                            const ResourceQuota::Limit& limit)
{
    std::vector<std::string> names;
    if (limit.resource != cpuResource && limit.resource != memoryResource) {
        return names;
    }
    for (const Container& container : podTemplate.containers) {
        const bool isLimit = limit.counts == ResourceQuota::Counts::Limits;
        if (!(isLimit ? container.limits : container.requests).has(limit.resource)) {
            names.push_back(container.name);
        }
    }
    std::ranges::sort(names);
    return names;
}

} // namespace

Amount quotaUsage(const PodTemplate& podTemplate, const ResourceQuota::Limit& limit)
{
    switch (limit.counts) {
    case ResourceQuota::Counts::Pods: return 1;
    case ResourceQuota::Counts::Requests: return podTemplate.requests.of(limit.resource);
    case ResourceQuota::Counts::Limits: return podTemplate.limits.of(limit.resource);
    }
    return 0;
}

Amount quotaUsed(const Frame& frame, const ResourceQuota& quota, const ResourceQuota::Limit& limit)
{
    const auto charged = [&](const PodTemplate& podTemplate) {
        return podTemplate.namespaceName == quota.meta.namespaceName
                   ? quotaUsage(podTemplate, limit)
                   : 0;
    };
    Amount used = 0;
    for (const ReplicaSet& replicaSet : frame.replicaSets) {
        used += replicaSet.counts.existing() * charged(*replicaSet.podTemplate);
    }
    for (const BarePod* pod : frame.all<BarePod>()) {
        used += charged(*pod->podTemplate);
    }
    return used;
}

std::optional<QuotaRefusal> checkQuotas(const Frame& frame, const PodTemplate& podTemplate)
{
    for (const ResourceQuota* quota : frame.all<ResourceQuota>()) {
        if (quota->meta.namespaceName != podTemplate.namespaceName) {
            continue;
        }
        QuotaRefusal refusal{quota->meta.name};
        for (const ResourceQuota::Limit& limit : quota->limits) {
            if (const auto silent = containersSilentOn(podTemplate, limit); !silent.empty()) {
                refusal.unspecified.push_back(
                    fmt::format("{} for: {}", limit.key, fmt::join(silent, ",")));
            }
            const Amount requested = quotaUsage(podTemplate, limit);
            const Amount used = quotaUsed(frame, *quota, limit);
            if (requested > 0 && used + requested > limit.hard) {
                refusal.exceeded.push_back(
                    {limit.key, limit.resource, requested, used, limit.hard});
            }
        }
        if (!refusal.exceeded.empty() || !refusal.unspecified.empty()) {
            return refusal;
        }
    }
    return std::nullopt;
}

} // namespace rollscope
