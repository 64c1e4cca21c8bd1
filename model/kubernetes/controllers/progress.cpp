#include "model/kubernetes/controllers/progress.h"

#include "model/kubernetes/controllers/sizing.h"

#include <algorithm>

namespace rollscope::kubernetes {

RolloutStatus RolloutStatus::of(const Frame& frame, const DeploymentState& deployment)
{
    const PodCounts& all = deployment.counts;
    const int updated =
        deployment.current ? frame.replicaSets[*deployment.current].counts.active() : 0;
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

void notePause(Conditions& conditions, bool paused, Time now)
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

void noteProgress(Conditions& conditions, const RolloutStatus& status, const RolloutStatus& last,
                  int replicas, bool pastDeadline, Time now)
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

bool hasOldPods(const Frame& frame, const DeploymentState& deployment)
{
    return std::ranges::any_of(deployment.replicaSets, [&](ReplicaSetId id) {
        return id != deployment.current && !frame.replicaSets[id].pods.empty();
    });
}

RolloutWait waitOf(const Frame& frame, const DeploymentState& deployment)
{
    const Deployment& object = *deployment.object;
    if (deployment.current && RolloutStatus::of(frame, deployment).isComplete(object.replicas)) {
        return RolloutWait::None;
    }
    if (object.paused && !deployment.rolledOut) {
        return RolloutWait::Paused;
    }
    if (deployment.conditions.replicaSetRefusal) {
        return RolloutWait::Quota;
    }
    if (object.strategy == Strategy::Recreate) {
        return hasOldPods(frame, deployment) ? RolloutWait::OldPods : RolloutWait::NewPods;
    }
    return SetSizes::of(frame, deployment).oldWanted() > 0 ? RolloutWait::Bounds
                                                           : RolloutWait::NewPods;
}

} // namespace rollscope::kubernetes
