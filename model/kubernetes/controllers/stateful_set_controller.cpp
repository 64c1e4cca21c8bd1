#include "model/kubernetes/controllers/stateful_set_controller.h"

#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/cluster/stateful_set.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

namespace rollscope::kubernetes {

StatefulSetController::StatefulSetController(Simulation& simulation)
    : PodController(simulation, "StatefulSet", WorkKind::StatefulSet)
{
}

void StatefulSetController::notice(const Event& event)
{
    PodController::notice(event);
    if (const auto* removed = event.as<PodRemoved>()) {
        if (const Pod& pod = frame().pods[removed->pod]; pod.slot.ordinal) {
            m_vacated[frame().ownerOf(pod)->owner].insert(*pod.slot.ordinal);
        }
    }
}

void StatefulSetController::syncPods(const Workload& workload)
{
    deleteUnwantedClaims(workload);
    if (workload.deleted) {
        return;
    }
    const auto& set = *workload.object->as<StatefulSet>();
    sim().chargeWork(10 * static_cast<std::size_t>(set.replicas + workload.counts.existing()));
    updateSettledRevision(workload);
    const StatefulSetSync plan = planSync(frame(), workload);
    for (const auto& [ordinal, revision] : plan.creations) {
        if (!createClaims(set, revision, ordinal) ||
            !createPod(revision, set.podName(ordinal),
                       statefulPodTemplate(set, frame().revisions[revision], ordinal),
                       {.ordinal = ordinal})) {
            return;
        }
    }
    for (const PodId pod : plan.surplus) {
        deletePod(frame().pods[pod], DeleteReason::Surplus);
    }
    if (plan.outdated) {
        deletePod(frame().pods[*plan.outdated], DeleteReason::Outdated);
    }
}

/// Mirrors completeRollingUpdate.
void StatefulSetController::updateSettledRevision(const Workload& workload)
{
    const std::optional<RevisionId> settled = std::get<StatefulSetStatus>(workload.status).settled;
    if (settled == workload.current) {
        return;
    }
    const StatefulSetCounts counts = statefulSetCounts(frame(), workload);
    if (!settled || frame().revisions[*settled].deleted ||
        (workload.object->strategy == Strategy::RollingUpdate &&
         std::min(counts.updated, counts.ready) >= workload.desired())) {
        sim().record(RevisionSettled{*workload.current}, cause());
    }
}

/// Mirrors createPersistentVolumeClaims. Returns false if one is refused.
bool StatefulSetController::createClaims(const StatefulSet& set, RevisionId revision, int ordinal)
{
    for (const Value& claimTemplate : set.claimTemplates) {
        if (frame().find<VolumeClaim>(set.claimName(claimTemplate, ordinal),
                                      set.meta.namespaceName) != nullptr) {
            continue;
        }
        const Value tree = claimTree(set, claimTemplate, ordinal);
        Problems reportedByValidation;
        const std::optional<Object> claim = readObject(tree, reportedByValidation);
        if (!claim) {
            continue;
        }
        sim().chargeWork(frame().objects.size() + frame().nodes.size());
        std::optional<CreationRefusal> refusal =
            checkLimitRanges(frame(), *std::get<std::shared_ptr<const VolumeClaim>>(*claim));
        refusal = refusal ? refusal : checkQuotas(frame(), {}, tree);
        if (refusal) {
            recordCreationRefusal(revision, *refusal);
            return false;
        }
        sim().record(ObjectWritten{.object = *claim, .byController = true}, cause());
    }
    return true;
}

/// Follows persistentVolumeClaimRetentionPolicy, by which a claim goes only after its Pod.
void StatefulSetController::deleteUnwantedClaims(const Workload& workload)
{
    const auto& set = *workload.object->as<StatefulSet>();
    const bool deletes =
        workload.deleted ? set.deletesClaimsWhenDeleted : set.deletesClaimsWhenScaled;
    for (const int ordinal : std::exchange(m_vacated[workload.id], {})) {
        if (!deletes || (ordinal >= set.firstOrdinal && ordinal < set.endOrdinal())) {
            continue;
        }
        for (const Value& claimTemplate : set.claimTemplates) {
            if (const auto* claim = frame().find<VolumeClaim>(set.claimName(claimTemplate, ordinal),
                                                              set.meta.namespaceName)) {
                sim().record(ObjectWritten{.object = std::make_shared<const VolumeClaim>(*claim),
                                           .isDeletion = true,
                                           .byController = true},
                             cause());
            }
        }
    }
}

RolloutWait StatefulSetController::waitOf(const Workload& workload)
{
    const int replicas = workload.desired();
    const StatefulSetSync plan = planSync(frame(), workload);
    if (plan.awaited || plan.outdated || !plan.creations.empty() || !plan.surplus.empty()) {
        return RolloutWait::Ordinal;
    }
    if (frame().revisions[*workload.current].counts.active() < replicas) {
        return workload.object->strategy == Strategy::OnDelete ? RolloutWait::Deletion
                                                               : RolloutWait::Partition;
    }
    return workload.counts.available < replicas ? RolloutWait::NewPods : RolloutWait::None;
}

bool StatefulSetController::needsRevision(const Workload& workload, RevisionId revision) const
{
    return std::get<StatefulSetStatus>(workload.status).settled == revision;
}

} // namespace rollscope::kubernetes
