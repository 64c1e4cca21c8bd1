#include "model/kubernetes/controllers/deployment_controller.h"

#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/trace/subjects.h"

#include <algorithm>

namespace rollscope::kubernetes {

namespace {

bool changesCountsOrSpec(const Event& event)
{
    const auto* deleted = event.as<RevisionDeleted>();
    return (deleted != nullptr && deleted->byCommand) || event.as<WorkloadWritten>() != nullptr ||
           event.as<PodCreated>() != nullptr || event.as<PodDeleted>() != nullptr ||
           event.as<ReadinessChanged>() != nullptr || event.as<AvailabilityChanged>() != nullptr ||
           event.as<PodCreationRefused>() != nullptr;
}

/// Whether removing a Pod triggers a sync (deletePod). Terminating Pods are not in the status, so
/// it does only under Recreate, and only when the Deployment has no Pod left, old or new.
bool isLastPodGone(const Frame& frame, const Workload& deployment)
{
    return deployment.object->recreates() &&
           std::ranges::all_of(deployment.revisions,
                               [&](RevisionId id) { return frame.revisions[id].pods.empty(); });
}

/// A Deployment's template with its hash. Every run that has the template shares the result.
const std::shared_ptr<const PodTemplate>& replicaSetTemplate(const PodTemplate& written)
{
    return written.forReplicaSet.get(
        [&] { return withTemplateHash(written, templateHash(templateIdentity(written))); });
}

} // namespace

std::shared_ptr<const PodTemplate> withTemplateHash(const PodTemplate& original,
                                                    const std::string& hash)
{
    auto copy = std::make_shared<PodTemplate>(original);
    copy->labels[templateHashLabel] = hash;
    copy->tree = copy->tree.withAt({"metadata", "labels", templateHashLabel}, Value::string(hash));
    return copy;
}

RolloutStatus RolloutStatus::of(const Frame& frame, const Workload& deployment)
{
    const PodCounts& all = deployment.counts;
    const int updated =
        deployment.current ? frame.revisions[*deployment.current].counts.active() : 0;
    return {all.active(), updated, all.ready, all.available};
}

bool RolloutStatus::isComplete(int replicas) const
{
    return total == replicas && updated == replicas && available == replicas;
}

bool RolloutStatus::hasProgressedFrom(const RolloutStatus& last) const
{
    return updated > last.updated || total - updated < last.total - last.updated ||
           ready > last.ready || available > last.available;
}

void setProgress(Conditions& conditions, Progress progress, Time now)
{
    if (conditions.progressing != progress) {
        conditions.progressing = progress;
        conditions.lastProgress = now;
    }
}

void updatePausedCondition(Conditions& conditions, bool paused, Time now)
{
    if (conditions.progressing == Progress::ProgressDeadlineExceeded) {
        return;
    }
    if (paused) {
        setProgress(conditions, Progress::DeploymentPaused, now);
    } else if (conditions.progressing == Progress::DeploymentPaused) {
        setProgress(conditions, Progress::DeploymentResumed, now);
    }
}

void updateProgressCondition(Conditions& conditions, const RolloutStatus& status,
                             const RolloutStatus& last, int replicas, bool pastDeadline, Time now)
{
    // The deadline does not apply after a rollout has finished.
    if (conditions.progressing == Progress::NewReplicaSetAvailable &&
        status.total == status.updated) {
        return;
    }
    if (status.isComplete(replicas)) {
        setProgress(conditions, Progress::NewReplicaSetAvailable, now);
    } else if (status.hasProgressedFrom(last)) {
        conditions.progressing = Progress::ReplicaSetUpdated;
        conditions.lastProgress = now;
    } else if (pastDeadline) {
        conditions.progressing = Progress::ProgressDeadlineExceeded;
    }
}

bool hasOldPods(const Frame& frame, const Workload& deployment)
{
    return std::ranges::any_of(deployment.revisions, [&](RevisionId id) {
        return id != deployment.current && !frame.revisions[id].pods.empty();
    });
}

RolloutWait rolloutWaitOf(const Frame& frame, const Workload& deployment)
{
    const Deployment& object = asDeployment(*deployment.object);
    if (deployment.current && RolloutStatus::of(frame, deployment).isComplete(object.replicas)) {
        return RolloutWait::None;
    }
    if (object.paused && !deployment.rolledOut) {
        return RolloutWait::Paused;
    }
    if (deployment.revisionRefusal()) {
        return RolloutWait::Quota;
    }
    if (object.strategy == Strategy::Recreate) {
        return hasOldPods(frame, deployment) ? RolloutWait::OldPods : RolloutWait::NewPods;
    }
    return ReplicaSetSizes::of(frame, deployment).oldDesired() > 0 ? RolloutWait::Bounds
                                                                   : RolloutWait::NewPods;
}

DeploymentController::DeploymentController(Simulation& simulation, ReplicaSetController& revisions)
    : Component(simulation), m_replicaSets(revisions)
{
}

void DeploymentController::notice(const Event& event)
{
    if (event.as<ObjectWritten>() != nullptr || event.as<RevisionDeleted>() != nullptr) {
        // Kubernetes would back off; the model tries as soon as the quota may have room.
        for (const WorkloadId refused : std::exchange(m_refused, {})) {
            sim().wake(WorkKind::Deployment, refused);
            m_syncStates[refused].triggeredBy = event.id;
        }
    }
    const bool isRemoval = event.as<PodRemoved>() != nullptr;
    if (!isRemoval && !changesCountsOrSpec(event)) {
        return;
    }
    const std::optional<WorkloadId> id = workloadOf(event, frame());
    if (id && frame().workloads[*id].object->hasReplicaSets() &&
        (!isRemoval || isLastPodGone(frame(), frame().workloads[*id]))) {
        sim().wake(WorkKind::Deployment, *id);
        if (!sim().isSetup()) {
            m_syncStates[*id].triggeredBy = event.id;
        }
    }
}

bool DeploymentController::syncDue()
{
    const auto due = sim().takeDue<WorkloadId>(WorkKind::Deployment);
    for (const WorkloadId id : due) {
        sync(id, false);
    }
    return !due.empty();
}

void DeploymentController::recordRolloutWaits()
{
    for (const WorkloadId id : std::exchange(m_synced, {})) {
        const Workload& deployment = frame().workloads[id];
        if (const RolloutWait wait = rolloutWaitOf(frame(), deployment); wait != deployment.wait) {
            sim().record(RolloutWaits{id, wait}, m_syncStates[id].triggeredBy);
        }
    }
}

bool DeploymentController::checkDeadlines()
{
    const auto due = sim().takeDue<WorkloadId>(WorkKind::Deadline);
    for (const WorkloadId id : due) {
        sync(id, true);
    }
    return !due.empty();
}

/// Mirrors syncDeployment.
void DeploymentController::sync(WorkloadId id, bool pastDeadline)
{
    const Workload& deployment = frame().workloads[id];
    const Deployment& object = asDeployment(*deployment.object);
    SyncState last = m_syncStates[id];
    if (!last.observed) {
        // The Pods that a dump starts with are no progress.
        last.status = RolloutStatus::of(frame(), deployment);
    }
    const std::size_t recordedBefore = sim().recorded();
    const std::optional<Time> deadlineBefore = deployment.deadline();
    sim().chargeWork(deployment.revisions.size());

    Sync sync{deployment,
              object,
              object.bounds(),
              RolloutStatus::of(frame(), deployment),
              deploymentStatus(deployment).conditions,
              last.triggeredBy};
    sync.wasComplete =
        last.observed == deployment.object && last.status.isComplete(object.replicas);
    const bool hasRefusal = std::ranges::any_of(deployment.revisions, [&](RevisionId set) {
        return frame().revisions[set].refusal != nullptr;
    });
    updatePausedCondition(sync.conditions, object.paused, progressTimestamp());
    updateNewReplicaSet(sync);

    if (const ReplicaSetSizes sets = ReplicaSetSizes::of(frame(), deployment);
        object.paused || isScalingEvent(sync.bounds, sets)) {
        resize(sync, scaleSets(sync.bounds, object.strategy, sets));
        if (object.paused) {
            sync.conditions.revisionRefusal.reset();
            cleanUpHistory(sync);
        }
    } else {
        sync.conditions.revisionRefusal.reset();
        if (object.strategy == Strategy::Recreate) {
            recreate(sync);
        } else {
            rollingUpdate(sync);
        }
        if (!sync.conditions.revisionRefusal) {
            updateProgressCondition(sync.conditions, sync.status, last.status, object.replicas,
                                    pastDeadline, progressTimestamp());
        }
        sync.conditions.replicaFailure = hasRefusal;
    }
    writeStatus(sync);

    m_syncStates[id].status = sync.status;
    m_syncStates[id].observed = deployment.object;
    m_synced.insert(id);
    if (sim().recorded() != recordedBefore || sync.status != last.status ||
        last.observed != deployment.object) {
        sim().wake(WorkKind::Deployment, id);
    }
    if (deployment.deadline() != deadlineBefore || last.observed != deployment.object) {
        // A Pod that keeps restarting also keeps restarting this clock.
        sim().workQueue().set(WorkKind::Deadline, id, deployment.deadline().value_or(never),
                              sim().instantRecurrence());
    }
}

/// Mirrors rolloutRolling. The sync that creates a ReplicaSet may also shrink the old ones.
void DeploymentController::rollingUpdate(Sync& sync)
{
    const auto sets = [&] { return ReplicaSetSizes::of(frame(), sync.deployment); };
    if (!sync.deployment.current) {
        if (!createNewSet(sync)) {
            return;
        }
        resize(sync, growNewSet(sync.bounds, sets()));
    }
    if (!resize(sync, growNewSet(sync.bounds, sets())) &&
        !resize(sync, shrinkOldSets(sync.bounds, sets())) && sync.wasComplete) {
        cleanUpHistory(sync);
    }
}

/// Mirrors rolloutRecreate.
void DeploymentController::recreate(Sync& sync)
{
    Resizes emptying;
    for (const ReplicaSetSize& set : ReplicaSetSizes::of(frame(), sync.deployment).oldSets) {
        if (set.desired > 0) {
            emptying.push_back({set.id, 0, SimpleResizeReason::RecreateDown});
        }
    }
    if (resize(sync, emptying) || hasOldPods(frame(), sync.deployment)) {
        return;
    }
    if (!sync.deployment.current && !createNewSet(sync)) {
        return;
    }
    const RevisionId newSet = *sync.deployment.current;
    if (frame().revisions[newSet].desired != sync.bounds.replicas) {
        resize(sync, {{newSet, sync.bounds.replicas, SimpleResizeReason::RecreateUp}});
    }
    if (sync.wasComplete) {
        cleanUpHistory(sync);
    }
}

/// The part of getNewReplicaSet that updates an existing ReplicaSet.
void DeploymentController::updateNewReplicaSet(Sync& sync)
{
    if (!sync.deployment.current) {
        return;
    }
    const Revision& newSet = frame().revisions[*sync.deployment.current];
    const int revision = std::max(newSet.number, highestOldRevision(sync.deployment) + 1);
    if (revision != newSet.number || newSet.minReady != sync.object.minReady ||
        !std::ranges::includes(newSet.annotations, sync.object.meta.annotations)) {
        sim().record(RevisionReused{newSet.id, newSet.number, revision}, sync.cause);
    } else if (!sync.conditions.progressing) {
        setProgress(sync.conditions, Progress::FoundNewReplicaSet, progressTimestamp());
    }
}

/// Returns false if a quota refuses the ReplicaSet. Quotas are not checked before t = 0.
bool DeploymentController::createNewSet(Sync& sync)
{
    if (const std::optional<CreationRefusal> refusal =
            sim().isSetup() ? std::nullopt
                            : checkReplicaSetQuotas(frame(), sync.object.meta.namespaceName)) {
        const auto& known = sync.deployment.revisionRefusal();
        sync.conditions.revisionRefusal =
            known && *known == *refusal ? known : std::make_shared<const CreationRefusal>(*refusal);
        setProgress(sync.conditions, Progress::ReplicaSetCreateError, progressTimestamp());
        m_refused.insert(sync.deployment.id);
        return false;
    }
    const std::shared_ptr<const PodTemplate>& pod = replicaSetTemplate(*sync.object.podTemplate);
    const std::string name = sync.object.meta.name + "-" + pod->labels.at(templateHashLabel);
    // Matching a template reads every earlier one that is kept, at about this cost each.
    sim().chargeWork(120 * sync.deployment.revisions.size());
    auto replicaSet = std::make_shared<const Revision>(Revision{
        .id = frame().revisions.nextId(),
        .owner = sync.deployment.id,
        .name = name,
        .podTemplate = pod,
        .version = sim().versions().versionFor(sync.deployment.id, *sync.object.podTemplate, name),
        .created = now(),
        .number = highestOldRevision(sync.deployment) + 1,
        .annotations = sync.object.meta.annotations,
        .minReady = sync.object.minReady,
    });
    sim().record(
        RevisionCreated{std::move(replicaSet), {sync.bounds.replicas, sync.bounds.ceiling()}},
        sync.cause);
    setProgress(sync.conditions, Progress::NewReplicaSetCreated, progressTimestamp());
    return true;
}

/// Runs the ReplicaSet controller after each resize, so that the Pod events directly follow it in
/// the trace. Returns whether there were any resizes.
bool DeploymentController::resize(const Sync& sync, const Resizes& resizes)
{
    const SizeAnnotations sizeAnnotations{sync.bounds.replicas, sync.bounds.ceiling()};
    for (const Resize& change : resizes) {
        const Revision& replicaSet = frame().revisions[change.revision];
        if (replicaSet.desired != change.to ||
            deploymentStatus(sync.deployment).sizeAnnotations.at(replicaSet.id) !=
                sizeAnnotations) {
            sim().record(RevisionResized{replicaSet.id, replicaSet.desired, change.to,
                                         sizeAnnotations, change.reason},
                         sync.cause);
            m_replicaSets.act();
        }
    }
    return !resizes.empty();
}

/// Mirrors cleanupDeployment.
void DeploymentController::cleanUpHistory(const Sync& sync)
{
    std::vector<RevisionId> oldSets = revisionsByNumber(frame(), sync.deployment);
    std::erase(oldSets, sync.deployment.current);
    const int count = static_cast<int>(oldSets.size());
    const int limit = sync.object.revisionHistoryLimit;
    for (int index = 0; index < count - limit; ++index) {
        const Revision& replicaSet = frame().revisions[oldSets[index]];
        if (replicaSet.desired == 0 && replicaSet.counts.active() == 0) {
            sim().record(RevisionDeleted{replicaSet.id, count, limit}, sync.cause);
        }
    }
}

void DeploymentController::writeStatus(Sync& sync)
{
    const Workload& deployment = sync.deployment;
    if (!deployment.rolledOut && deployment.current &&
        sync.status.isComplete(sync.bounds.replicas)) {
        sim().record(RolloutCompleted{deployment.id}, sync.cause);
    }
    sync.conditions.available = sync.status.available >= sync.bounds.floor();
    if (!sync.object.progressDeadline) {
        sync.conditions.progressing.reset();
        sync.conditions.lastProgress = deploymentStatus(deployment).conditions.lastProgress;
    }
    if (sync.conditions != deploymentStatus(deployment).conditions) {
        sim().record(ConditionsChanged{deployment.id, deploymentStatus(deployment).conditions,
                                       sync.conditions},
                     sync.cause);
    }
}

int DeploymentController::highestOldRevision(const Workload& deployment) const
{
    int highest = 0;
    for (const RevisionId id : deployment.revisions) {
        if (id != deployment.current) {
            highest = std::max(highest, frame().revisions[id].number);
        }
    }
    return highest;
}

/// The current time, but at least 0: a Deployment that was stuck before t = 0 gets its full
/// deadline.
Time DeploymentController::progressTimestamp() const
{
    return std::max(now(), Time{});
}

} // namespace rollscope::kubernetes
