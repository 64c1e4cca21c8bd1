#include "model/kubernetes/cluster/stateful_set.h"

#include "model/kubernetes/api/trees.h"

#include <algorithm>
#include <ranges>
#include <string>
#include <utility>

namespace rollscope::kubernetes {

namespace {

bool isAvailableReplica(const Pod& pod)
{
    return pod.isActive() && pod.ready && pod.available;
}

/// Mirrors newVersionedStatefulSetPod.
RevisionId revisionForOrdinal(const Frame& frame, const Workload& workload, int ordinal)
{
    const auto& set = *workload.object->as<StatefulSet>();
    const RevisionId settled =
        std::get<StatefulSetStatus>(workload.status).settled.value_or(*workload.current);
    const int keptOld = set.strategy == Strategy::OnDelete
                            ? 0
                            : set.partition.value_or(frame.revisions[settled].counts.active());
    return ordinal - set.firstOrdinal < keptOld ? settled : *workload.current;
}

/// Mirrors processReplica. Returns whether the sync ends here.
bool planReplicas(const Frame& frame, const Workload& workload,
                  const std::map<int, const Pod*>& pods, StatefulSetSync& sync)
{
    const auto& set = *workload.object->as<StatefulSet>();
    for (int ordinal = set.firstOrdinal; ordinal < set.endOrdinal(); ++ordinal) {
        const auto found = pods.find(ordinal);
        if (found == pods.end()) {
            sync.creations.push_back({ordinal, revisionForOrdinal(frame, workload, ordinal)});
            if (!set.isParallel) {
                return true;
            }
        } else if (!set.isParallel && !isAvailableReplica(*found->second)) {
            sync.awaited = found->second->id;
            return true;
        }
    }
    return false;
}

/// Mirrors processCondemned. Returns whether the sync ends here.
bool planSurplus(const StatefulSet& set, const std::map<int, const Pod*>& pods,
                 StatefulSetSync& sync)
{
    const auto firstUnavailable = std::ranges::find_if(
        pods, [](const auto& entry) { return !isAvailableReplica(*entry.second); });
    for (const auto& [ordinal, pod] : pods | std::views::reverse) {
        if (ordinal >= set.firstOrdinal && ordinal < set.endOrdinal()) {
            continue;
        }
        if (set.isParallel) {
            if (pod->isActive()) {
                sync.surplus.push_back(pod->id);
            }
            continue;
        }
        if (pod->deleted || (!isAvailableReplica(*pod) && pod != firstUnavailable->second)) {
            sync.awaited = pod->id;
        } else {
            sync.surplus.push_back(pod->id);
        }
        return true;
    }
    return false;
}

void planUpdate(const Workload& workload, const std::map<int, const Pod*>& pods,
                StatefulSetSync& sync)
{
    const auto& set = *workload.object->as<StatefulSet>();
    for (int ordinal = set.endOrdinal() - 1; ordinal >= set.firstUpdatedOrdinal(); --ordinal) {
        const auto found = pods.find(ordinal);
        if (found == pods.end()) {
            return;
        }
        const Pod& pod = *found->second;
        if (pod.owner != workload.current && pod.isActive()) {
            sync.outdated = pod.id;
            return;
        }
        if (!isAvailableReplica(pod)) {
            sync.awaited = pod.id;
            return;
        }
    }
}

} // namespace

std::map<int, const Pod*> podsByOrdinal(const Frame& frame, const Workload& set)
{
    std::map<int, const Pod*> pods;
    for (const Pod* pod : podsOf(frame, set)) {
        pods.emplace_hint(pods.end(), *pod->slot.ordinal, pod);
    }
    return pods;
}

StatefulSetCounts statefulSetCounts(const Frame& frame, const Workload& set)
{
    const std::optional<RevisionId> settled = std::get<StatefulSetStatus>(set.status).settled;
    StatefulSetCounts counts;
    for (const Pod* pod : podsOf(frame, set)) {
        ++counts.existing;
        counts.ready += pod->ready ? 1 : 0;
        counts.available += pod->ready && pod->available ? 1 : 0;
        counts.settled += pod->isActive() && pod->owner == settled ? 1 : 0;
        counts.updated += pod->isActive() && pod->owner == set.current ? 1 : 0;
    }
    return counts;
}

StatefulSetSync planSync(const Frame& frame, const Workload& set)
{
    const auto& object = *set.object->as<StatefulSet>();
    const std::map<int, const Pod*> pods = podsByOrdinal(frame, set);
    StatefulSetSync sync;
    if (!planReplicas(frame, set, pods, sync) && !planSurplus(object, pods, sync) &&
        object.strategy != Strategy::OnDelete) {
        planUpdate(set, pods, sync);
    }
    return sync;
}

std::shared_ptr<const PodTemplate> statefulPodTemplate(const StatefulSet& set,
                                                       const Revision& revision, int ordinal)
{
    auto pod = std::make_shared<PodTemplate>(*revision.podTemplate);
    pod->labels[revisionHashLabel] = revision.name;
    pod->labels["statefulset.kubernetes.io/pod-name"] = set.podName(ordinal);
    pod->labels["apps.kubernetes.io/pod-index"] = std::to_string(ordinal);
    std::vector<Value> volumes;
    for (const Value& claim : set.claimTemplates) {
        pod->claims.push_back(set.claimName(claim, ordinal));
        volumes.push_back(
            Value()
                .with("name", claim.at({"metadata", "name"}))
                .withAt({"persistentVolumeClaim", "claimName"}, Value::string(pod->claims.back())));
    }
    for (const Value& own : pod->tree.at({"spec", "volumes"}).items()) {
        if (std::ranges::none_of(
                volumes, [&](const Value& added) { return added["name"] == own["name"]; })) {
            volumes.push_back(own);
        }
    }
    pod->tree = pod->tree
                    .withAt({"spec", "volumes"},
                            volumes.empty() ? Value() : Value::list(std::move(volumes)))
                    .withAt({"spec", "hostname"}, Value::string(set.podName(ordinal)))
                    .withAt({"spec", "subdomain"}, set.tree.at({"spec", "serviceName"}));
    return pod;
}

Value claimTree(const StatefulSet& set, const Value& claimTemplate, int ordinal)
{
    Value labels = claimTemplate.at({"metadata", "labels"});
    for (const Member& label : set.tree.at({"spec", "selector", "matchLabels"}).members()) {
        labels = labels.with(label.key, label.value);
    }
    const Value metadata = mapOfLabels({{"name", set.claimName(claimTemplate, ordinal)},
                                        {"namespace", set.meta.namespaceName}})
                               .with("labels", labels)
                               .with("annotations", claimTemplate.at({"metadata", "annotations"}));
    return mapOfLabels({{"apiVersion", "v1"}, {"kind", "PersistentVolumeClaim"}})
        .with("metadata", metadata)
        .with("spec", claimTemplate["spec"]);
}

} // namespace rollscope::kubernetes
