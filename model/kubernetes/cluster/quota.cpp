#include "model/kubernetes/cluster/quota.h"

#include "model/base/text.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/pod_resources.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace rollscope::kubernetes {
namespace {

/// The containers that omit a cpu or memory amount that the quota requires. Pod-level resources
/// lift the requirement.
std::vector<std::string> containersWithoutAmount(const PodTemplate& podTemplate,
                                                 const ResourceQuota::Limit& limit)
{
    std::vector<std::string> names;
    if (podTemplate.hasPodLevelResources() ||
        (limit.resource != cpuResource && limit.resource != memoryResource)) {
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

bool hasCrossNamespaceTerm(const Affinity<PodAffinityTerm>& affinity)
{
    const auto crosses = [](const PodAffinityTerm& term) {
        return !term.namespaces.empty() || term.namespaceSelector;
    };
    return std::ranges::any_of(affinity.required, crosses) ||
           std::ranges::any_of(affinity.preferred, crosses, &Weighted<PodAffinityTerm>::term);
}

/// The scopes that a Pod is in, as labels for a quota's scopes to match (podMatchesScopeFunc).
Labels scopesOfPod(const PodTemplate& pod)
{
    const Value& spec = pod.tree["spec"];
    Labels scopes{{spec["activeDeadlineSeconds"].isSet() ? "Terminating" : "NotTerminating", ""},
                  {qosClass(pod) == "BestEffort" ? "BestEffort" : "NotBestEffort", ""}};
    if (const std::string& name = pod.priority.className; !name.empty()) {
        scopes["PriorityClass"] = name;
    }
    if (hasCrossNamespaceTerm(pod.placement.podAffinity) ||
        hasCrossNamespaceTerm(pod.placement.podAntiAffinity)) {
        scopes["CrossNamespacePodAffinity"] = "";
    }
    return scopes;
}

/// "networkpolicies" for a NetworkPolicy (UnsafeGuessKindToResource).
std::string pluralOfKind(std::string kind)
{
    kind = lowerCase(kind);
    if (kind == "endpoints") {
        return kind;
    }
    if (kind.ends_with('y') && !kind.ends_with("ay")) {
        return kind.substr(0, kind.size() - 1) + "ies";
    }
    return kind + (kind.ends_with('s') ? "es" : "s");
}

void addServiceUsage(Resources& usage, const Value& spec)
{
    const std::string& type = spec["type"].text();
    if (type != "NodePort" && type != "LoadBalancer") {
        return;
    }
    const bool allocatesAll =
        type == "NodePort" || spec["allocateLoadBalancerNodePorts"] != Value::boolean(false);
    usage.set("services.loadbalancers", type == "LoadBalancer" ? 1 : 0);
    usage.set("services.nodeports",
              std::ranges::count_if(spec["ports"].items(), [&](const Value& port) {
                  return allocatesAll || port["nodePort"].asNumber() != 0;
              }));
}

void addClaimUsage(Resources& usage, const Value& spec)
{
    const Amount storage = validQuantities(spec.at({"resources", "requests"})).of("storage");
    usage.set("requests.storage", storage);
    if (const std::string& name = spec["storageClassName"].text(); !name.empty()) {
        usage.set(name + ".storageclass.storage.k8s.io/requests.storage", storage);
        usage.set(name + ".storageclass.storage.k8s.io/persistentvolumeclaims", 1);
    }
}

/// What an object other than a Pod uses, by a quota's keys.
Resources usageOfObject(const Value& tree)
{
    static const std::set<std::string_view> shortKeys{"configmaps",
                                                      "persistentvolumeclaims",
                                                      "replicationcontrollers",
                                                      "resourcequotas",
                                                      "secrets",
                                                      "services"};
    Resources usage;
    if (!tree.isSet()) {
        return usage;
    }
    const std::string plural = resourceNameOf(tree);
    usage.set("count/" + plural, 1);
    if (shortKeys.contains(plural)) {
        usage.set(plural, 1);
    }
    if (plural == "services") {
        addServiceUsage(usage, tree["spec"]);
    } else if (plural == "persistentvolumeclaims") {
        addClaimUsage(usage, tree["spec"]);
    }
    return usage;
}

Amount usedByObjects(const Frame& frame, const std::string& namespaceName, const std::string& key)
{
    Amount used = 0;
    for (const Workload& workload : frame.workloads) {
        if (workload.object->meta.namespaceName == namespaceName) {
            used += key == replicaSetCountKey ? std::ssize(workload.revisions)
                                              : usageOfObject(workload.object->tree).of(key);
        }
    }
    for (const std::vector<Object>& objects : frame.objects.byKind()) {
        for (const Object& object : objects) {
            if (metadataOf(object).namespaceName == namespaceName) {
                used += usageOfObject(treeOf(object)).of(key);
            }
        }
    }
    return used;
}

void noteExcess(CreationRefusal& refusal, const Frame& frame, const ResourceQuota& quota,
                const ResourceQuota::Limit& limit, Amount requested)
{
    if (requested <= 0) {
        return;
    }
    if (const Amount used = quotaUsed(frame, quota, limit); used + requested > limit.hard) {
        refusal.exceeded.push_back({limit.key, limit.resource, requested, used, limit.hard});
    }
}

/// A quota with scopes counts only Pods.
std::optional<CreationRefusal>
checkObjectUsage(const Frame& frame, const std::string& namespaceName, const Resources& usage)
{
    for (const ResourceQuota* quota : frame.all<ResourceQuota>()) {
        if (quota->meta.namespaceName != namespaceName || !quota->scopes.requirements.empty()) {
            continue;
        }
        CreationRefusal refusal{quota->meta.name};
        for (const ResourceQuota::Limit& limit : quota->limits) {
            noteExcess(refusal, frame, *quota, limit, usage.of(limit.key));
        }
        if (!refusal.exceeded.empty()) {
            return refusal;
        }
    }
    return std::nullopt;
}

} // namespace

std::string resourceNameOf(const Value& tree)
{
    const std::string& version = tree["apiVersion"].text();
    const std::size_t slash = version.find('/');
    return pluralOfKind(tree["kind"].text()) +
           (slash == std::string::npos ? "" : '.' + version.substr(0, slash));
}

bool quotaCovers(const ResourceQuota& quota, const PodTemplate& podTemplate)
{
    return podTemplate.namespaceName == quota.meta.namespaceName &&
           (quota.scopes.requirements.empty() || quota.scopes.matches(scopesOfPod(podTemplate)));
}

Amount quotaUsage(const PodTemplate& podTemplate, const ResourceQuota::Limit& limit)
{
    switch (limit.counts) {
    case ResourceQuota::Counts::Pods: return 1;
    case ResourceQuota::Counts::Requests: return podTemplate.requests.of(limit.resource);
    case ResourceQuota::Counts::Limits: return podTemplate.limits.of(limit.resource);
    case ResourceQuota::Counts::Objects: break;
    }
    return 0;
}

Amount quotaUsed(const Frame& frame, const ResourceQuota& quota, const ResourceQuota::Limit& limit)
{
    if (limit.counts == ResourceQuota::Counts::Objects) {
        return usedByObjects(frame, quota.meta.namespaceName, limit.key);
    }
    Amount used = limit.usedByOthers;
    for (const auto& [podTemplate, pods] : frame.chargedPods) {
        used += quotaCovers(quota, *podTemplate) ? pods * quotaUsage(*podTemplate, limit) : 0;
    }
    return used;
}

std::optional<CreationRefusal> checkQuotas(const Frame& frame, const PodTemplate& podTemplate)
{
    for (const ResourceQuota* quota : frame.all<ResourceQuota>()) {
        if (!quotaCovers(*quota, podTemplate)) {
            continue;
        }
        CreationRefusal refusal{quota->meta.name};
        for (const ResourceQuota::Limit& limit : quota->limits) {
            if (const auto silent = containersWithoutAmount(podTemplate, limit); !silent.empty()) {
                refusal.unspecified.push_back(
                    fmt::format("{} for: {}", limit.key, fmt::join(silent, ",")));
            }
            noteExcess(refusal, frame, *quota, limit, quotaUsage(podTemplate, limit));
        }
        if (!refusal.exceeded.empty() || !refusal.unspecified.empty()) {
            return refusal;
        }
    }
    return std::nullopt;
}

std::optional<CreationRefusal> checkQuotas(const Frame& frame, const Value& before,
                                           const Value& after)
{
    Resources usage = usageOfObject(after);
    usage -= usageOfObject(before);
    return checkObjectUsage(frame, namespaceOf(after), usage);
}

std::optional<CreationRefusal> checkReplicaSetQuotas(const Frame& frame,
                                                     const std::string& namespaceName)
{
    Resources usage;
    usage.set(replicaSetCountKey, 1);
    return checkObjectUsage(frame, namespaceName, usage);
}

} // namespace rollscope::kubernetes
