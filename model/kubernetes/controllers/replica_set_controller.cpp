#include "model/kubernetes/controllers/replica_set_controller.h"

#include "model/kubernetes/cluster/limit_range.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/runtime/names.h"
#include "model/kubernetes/trace/subjects.h"

namespace rollscope::kubernetes {

void ReplicaSetController::notice(const Event& event)
{
    if (const std::optional<PodId> pod = podOf(event)) {
        m_podsPerNode.follow(frame(), frame().pods[*pod]);
    }
    if (const auto* written = event.as<ObjectWritten>();
        written != nullptr &&
        (std::holds_alternative<std::shared_ptr<const LimitRange>>(written->object) ||
         std::holds_alternative<std::shared_ptr<const PriorityClass>>(written->object))) {
        m_newPods.clear();
    }
    if (const auto* deleted = event.as<RevisionDeleted>();
        deleted != nullptr && deleted->byCommand) {
        wake(deleted->revision, event);
    } else if (event.as<RevisionResized>() != nullptr || event.as<PodDeleted>() != nullptr) {
        if (const std::optional<RevisionId> id = revisionOf(event, frame())) {
            wake(*id, event);
        }
    } else if (event.as<PodRemoved>() != nullptr || event.as<ObjectWritten>() != nullptr) {
        // Kubernetes would back off; the model tries as soon as the quota may have room.
        for (const RevisionId id : m_refused) {
            wake(id, event);
        }
    }
}

void ReplicaSetController::act()
{
    for (const RevisionId id : sim().takeDue<RevisionId>(WorkKind::Revision)) {
        manageReplicas(frame().revisions[id]);
        // The deletions above queued this ReplicaSet again, which is unnecessary.
        sim().workQueue().set(WorkKind::Revision, id, never);
    }
}

void ReplicaSetController::wake(RevisionId id, const Event& cause)
{
    if (!frame().revisions[id].isReplicaSet) {
        return;
    }
    sim().wake(WorkKind::Revision, id);
    m_causes[id] = sim().isSetup() ? std::nullopt : std::optional(cause.id);
}

/// Mirrors manageReplicas.
void ReplicaSetController::manageReplicas(const Revision& replicaSet)
{
    const std::optional<EventId> cause = m_causes[replicaSet.id];
    const int missing = replicaSet.desired - replicaSet.counts.active();
    if (missing < 0) {
        const DeletionChoice choice =
            choosePodsToDelete(frame(), replicaSet, m_podsPerNode, -missing);
        sim().chargeWork(choice.workUnits);
        for (const PodToDelete& victim : choice.victims) {
            sim().record(PodDeleted{victim.pod, victim.reason, replicaSet.podTemplate->gracePeriod},
                         cause);
        }
    }
    const std::optional<CreationRefusal> refusal = createPods(replicaSet, missing);
    if (refusal) {
        m_refused.insert(replicaSet.id);
        if (!replicaSet.refusal || *replicaSet.refusal != *refusal) {
            sim().record(PodCreationRefused{replicaSet.id,
                                            std::make_shared<const CreationRefusal>(*refusal)},
                         cause);
        }
    } else if (m_refused.erase(replicaSet.id) > 0) {
        sim().record(PodCreationRefused{replicaSet.id, nullptr}, cause);
    }
}

std::optional<CreationRefusal> ReplicaSetController::createPods(const Revision& replicaSet,
                                                                int count)
{
    if (count <= 0) {
        return std::nullopt;
    }
    std::shared_ptr<const PodTemplate>& pod = m_newPods[replicaSet.id];
    if (!pod) {
        pod = admittedTemplate(frame(), replicaSet.podTemplate);
    }
    if (auto refusal = checkLimitRanges(frame(), *replicaSet.podTemplate, *pod)) {
        return refusal;
    }
    for (int made = 0; made < count; ++made) {
        sim().chargeWork(frame().objects.ofKind<ResourceQuota>().size());
        if (std::optional<CreationRefusal> refusal = checkQuotas(frame(), *pod)) {
            return refusal;
        }
        sim().record(PodCreated{frame().pods.nextId(),
                                podName(replicaSet.name, m_podsNamed[replicaSet.name]++),
                                replicaSet.id, pod},
                     m_causes[replicaSet.id]);
    }
    return std::nullopt;
}

void AvailabilityTracker::notice(const Event& event)
{
    if (const auto* changed = event.as<ReadinessChanged>()) {
        sim().wake(WorkKind::Availability, changed->pod);
    } else if (const auto* deleted = event.as<PodDeleted>()) {
        sim().workQueue().set(WorkKind::Availability, deleted->pod, never);
    } else if (const auto* revised = event.as<RevisionReused>()) {
        // A longer minReadySeconds can take availability away again.
        for (const PodId pod : frame().revisions[revised->revision].pods) {
            sim().wake(WorkKind::Availability, pod);
        }
    } else if (const auto* written = event.as<WorkloadWritten>();
               written != nullptr && written->previous && !written->object->hasReplicaSets() &&
               written->previous->minReady != written->object->minReady) {
        for (const Pod* pod : podsOf(frame(), frame().workloads[written->workload])) {
            sim().wake(WorkKind::Availability, pod->id);
        }
    }
}

void AvailabilityTracker::act()
{
    for (const PodId id : sim().takeDue<PodId>(WorkKind::Availability)) {
        const Pod& pod = frame().pods[id];
        if (!pod.owner || pod.stage() != PodStage::Ready) {
            continue;
        }
        const Time from = pod.readySince + frame().ownerOf(pod)->minReady;
        const bool available = sim().isDue(from) || pod.readySince == setupTime;
        if (available != pod.available) {
            sim().record(AvailabilityChanged{id, available});
        }
        if (!available) {
            sim().workQueue().set(WorkKind::Availability, id, from,
                                  pod.restarts() > 0 ? Recurrence::Endless : Recurrence::Finite);
        }
    }
}

} // namespace rollscope::kubernetes
