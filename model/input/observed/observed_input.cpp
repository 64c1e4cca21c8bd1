#include "model/input/observed/observed_input.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/input/observed/workload_history.h"
#include "model/kubernetes/api/patch.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/cluster/track.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <utility>

namespace rollscope::input {

namespace {

/// A log's first change comes this long after t = 0, as a scenario's release does.
constexpr Duration leadIn = 5s;

Time zeroOfLog(const ObservationCollector& collector, const Observations& observations)
{
    Time first = collector.firstChange();
    for (const auto& [key, workload] : observations.workloads) {
        for (const ObservedVersion& version : workload.versions) {
            first =
                version.at > collector.newestInitialPodTime() ? std::min(first, version.at) : first;
        }
    }
    return first == never
               ? observations.end + 1s
               : std::min(std::max(first - leadIn, collector.newestInitialPodTime() + 1s), first);
}

/// The kubelet's "Multi-Attach error" shows that a Pod's claims are ReadWriteOnce. With them, the
/// model knows what the Pod waits for.
void addAttachedClaims(ObservedWorkload& workload, ObjectList& objects, Problems& problems)
{
    for (ObservedPod& pod : workload.pods) {
        const PodTemplate& podTemplate = *workload.revisions[pod.revision].podTemplate;
        for (auto& [name, container] : pod.containers) {
            if (!container.wait || !container.wait->fact.message.starts_with("Multi-Attach") ||
                podTemplate.claims.empty()) {
                continue;
            }
            container.wait.reset();
            for (const std::string& claim : podTemplate.claims) {
                if (!objects.find("PersistentVolumeClaim", podTemplate.namespaceName, claim)) {
                    objects.add(
                        mapOfLabels({{"apiVersion", "v1"}, {"kind", "PersistentVolumeClaim"}})
                            .with("metadata",
                                  mapOfLabels(
                                      {{"name", claim}, {"namespace", podTemplate.namespaceName}}))
                            .withAt({"spec", "accessModes"},
                                    Value::list({Value::string("ReadWriteOnce")}))
                            .withAt({"spec", "resources", "requests", "storage"},
                                    Value::string("1Gi")),
                        problems);
                }
            }
        }
    }
}

void checkLimits(const Observations& observations, const Place& place)
{
    std::size_t pods = 0;
    for (const auto& [key, workload] : observations.workloads) {
        pods += workload.pods.size();
    }
    if (observations.isLog && pods == 0) {
        throw InputError(place,
                         "This watch log has no Pods of a Deployment, StatefulSet or DaemonSet. "
                         "Add the output of: kubectl get pods -w -o json");
    }
    if (observations.end - observations.zero > limits::simulatedTime) {
        throw InputError(place, fmt::format("The log is longer than the limit of {} days.",
                                            limits::simulatedTime / std::chrono::days(1)));
    }
}

} // namespace

std::shared_ptr<const Observations> observationsOf(ObservationCollector collector,
                                                   const Place& place, ObjectList& objects,
                                                   Problems& problems)
{
    const auto observations = std::make_shared<Observations>(collector.cluster());
    observations->isLog = collector.isLog();

    if (collector.isLog()) {
        observations->unreachableNodes.clear();
    }
    const bool takesAll = collector.isLog() || objects.workloads().empty();
    for (auto& [key, seen] : collector.workloads()) {
        const std::optional<Object> object = objects.find(seen.kind, seen.namespaceName, seen.name);
        const std::shared_ptr<const WorkloadObject> given = object ? workloadIn(*object) : nullptr;
        if ((!given && (!takesAll || object)) || (collector.isLog() && seen.pods.empty())) {
            continue;
        }
        if (std::optional<ObservedWorkload> workload =
                historyOf(seen, given, collector, problems)) {
            observations->workloads.emplace(key, std::move(*workload));
        }
    }
    problems.throwIfAnyError();
    observations->zero =
        collector.isLog() ? zeroOfLog(collector, *observations) : observations->end;
    checkLimits(*observations, place);
    for (auto& [key, workload] : observations->workloads) {
        beginHistoryAt(workload, *observations);
        if (collector.isLog() || workload.lacksObject) {
            objects.put(objectOf(workload.versions.front().object));
        }
        addAttachedClaims(workload, objects, problems);
    }
    return observations->workloads.empty() ? nullptr : observations;
}

const ObservedWorkload* defaultFocusWorkload(const Observations& observations,
                                             const ObjectList& objects)
{
    const ObservedWorkload* troubled = nullptr;
    const auto workloads = objects.workloads();
    // A manifest that is given beside a dump is what the user wants to see.
    if (!observations.isLog && !isDump(workloads.front()->tree) &&
        workloads.front()->tree.origin() != Origin::Default) {
        return nullptr;
    }
    for (const auto& object : workloads) {
        const auto found = observations.workloads.find(demandKey(*object));
        if (found == observations.workloads.end()) {
            continue;
        }
        const ObservedWorkload& workload = found->second;
        if (std::ranges::any_of(workload.versions, [&](const ObservedVersion& version) {
                return version.revision != workload.versions.front().revision;
            })) {
            return &workload;
        }
        if (!workload.isHealthy &&
            (troubled == nullptr || (troubled->isRolledOut && !workload.isRolledOut))) {
            troubled = &workload;
        }
    }
    return troubled;
}

} // namespace rollscope::input
