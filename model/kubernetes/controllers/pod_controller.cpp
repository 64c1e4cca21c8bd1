#include "model/kubernetes/controllers/pod_controller.h"

#include "model/kubernetes/cluster/limit_range.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/trace/subjects.h"

#include <algorithm>
#include <vector>

namespace rollscope::kubernetes {

PodController::PodController(Simulation& simulation, std::string_view kind, WorkKind work)
    : Component(simulation), m_kind(kind), m_work(work)
{
}

void PodController::notice(const Event& event)
{
    if (event.as<ObjectWritten>() != nullptr) {
        m_admitted = {};
    }
    if (event.as<ObjectWritten>() != nullptr || event.as<PodRemoved>() != nullptr) {
        // Kubernetes would back off; the model tries as soon as the quota may have room.
        for (const WorkloadId refused : m_refused) {
            wake(refused, event);
        }
    }
    if (event.as<WorkloadWritten>() != nullptr || event.as<PodDeleted>() != nullptr ||
        event.as<PodRemoved>() != nullptr || event.as<ReadinessChanged>() != nullptr ||
        event.as<AvailabilityChanged>() != nullptr) {
        if (const auto id = workloadOf(event, frame()); id && owns(frame().workloads[*id])) {
            wake(*id, event);
        }
    }
}

void PodController::wake(WorkloadId workload, const Event& cause)
{
    sim().wake(m_work, workload);
    m_causes[workload] = sim().isSetup() ? std::nullopt : std::optional(cause.id);
}

bool PodController::syncDue()
{
    const auto due = sim().takeDue<WorkloadId>(m_work);
    for (const WorkloadId id : due) {
        m_cause = m_causes[id];
        sync(frame().workloads[id]);
        m_synced.insert(id);
    }
    return !due.empty();
}

void PodController::sync(const Workload& workload)
{
    sim().chargeWork(workload.revisions.size());
    if (workload.deleted) {
        for (const Pod* pod : podsOf(frame(), workload)) {
            deletePod(*pod, DeleteReason::Surplus);
        }
    } else {
        updateRevision(workload);
    }
    m_refusedNow.reset();
    syncPods(workload);
    m_refused.erase(workload.id);
    for (const RevisionId id : workload.revisions) {
        if (id == m_refusedNow) {
            m_refused.insert(workload.id);
        } else if (frame().revisions[id].refusal) {
            sim().record(PodCreationRefused{id, nullptr}, m_cause);
        }
    }
    if (!workload.rolledOut && !workload.deleted && waitOf(workload) == RolloutWait::None) {
        sim().record(RolloutCompleted{workload.id}, m_cause);
    }
    truncateHistory(workload);
}

void PodController::recordRolloutWaits()
{
    for (const WorkloadId id : std::exchange(m_synced, {})) {
        const Workload& workload = frame().workloads[id];
        if (const RolloutWait wait = workload.deleted ? RolloutWait::None : waitOf(workload);
            wait != workload.wait) {
            sim().record(RolloutWaits{id, wait}, m_causes[id]);
        }
    }
}

/// Mirrors getStatefulSetRevisions and constructHistory.
void PodController::updateRevision(const Workload& workload)
{
    const int latest = latestRevisionNumber(frame(), workload);
    if (workload.current) {
        if (const int number = frame().revisions[*workload.current].number; number < latest) {
            sim().record(RevisionReused{*workload.current, number, latest + 1}, m_cause);
        }
        return;
    }
    const WorkloadObject& object = *workload.object;
    const std::string name =
        object.meta.name + '-' + templateHash(templateIdentity(*object.podTemplate));
    sim().record(RevisionCreated{std::make_shared<const Revision>(Revision{
                     .id = frame().revisions.nextId(),
                     .owner = workload.id,
                     .name = name,
                     .isReplicaSet = false,
                     .podTemplate = object.podTemplate,
                     .version = sim().versions().versionFor(workload.id, *object.podTemplate, name),
                     .created = now(),
                     .number = latest + 1,
                     .annotations = object.meta.annotations,
                     .minReady = object.minReady,
                 })},
                 m_cause);
}

void PodController::truncateHistory(const Workload& workload)
{
    const int limit = workload.object->revisionHistoryLimit;
    if (std::ssize(workload.revisions) - 1 <= limit) {
        return;
    }
    std::vector<RevisionId> unused = revisionsByNumber(frame(), workload);
    std::erase_if(unused, [&](RevisionId id) {
        return id == workload.current || !frame().revisions[id].pods.empty() ||
               needsRevision(workload, id);
    });
    const auto count =
        static_cast<int>(countsLiveRevisions() ? workload.revisions.size() - 1 : unused.size());
    for (int index = 0; index < std::min<int>(count - limit, std::ssize(unused)); ++index) {
        sim().record(RevisionDeleted{unused[index], count, limit}, m_cause);
    }
}

bool PodController::createPod(RevisionId revision, std::string name,
                              const std::shared_ptr<const PodTemplate>& written, PodSlot slot)
{
    if (m_admitted.first != written) {
        m_admitted = {written, admittedTemplate(frame(), written)};
    }
    const std::shared_ptr<const PodTemplate> pod = m_admitted.second;
    sim().chargeWork(frame().objects.ofKind<ResourceQuota>().size() * frame().chargedPods.size());
    std::optional<CreationRefusal> refusal = checkLimitRanges(frame(), *written, *pod);
    refusal = refusal ? refusal : checkQuotas(frame(), *pod);
    if (refusal) {
        recordCreationRefusal(revision, *refusal);
        return false;
    }
    sim().record(PodCreated{frame().pods.nextId(), std::move(name), revision, pod, slot}, m_cause);
    return true;
}

void PodController::recordCreationRefusal(RevisionId revision, const CreationRefusal& refusal)
{
    m_refusedNow = revision;
    if (const auto& known = frame().revisions[revision].refusal; !known || *known != refusal) {
        sim().record(PodCreationRefused{revision, std::make_shared<const CreationRefusal>(refusal)},
                     m_cause);
    }
}

void PodController::deletePod(const Pod& pod, DeleteReason reason)
{
    if (pod.isActive()) {
        sim().record(PodDeleted{pod.id, reason, pod.podTemplate->gracePeriod}, m_cause);
    }
}

} // namespace rollscope::kubernetes
