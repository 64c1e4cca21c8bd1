#include "views/pods/lanes.h"

#include "model/kubernetes/cluster/health.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::views {

namespace {

using ReplicaSets = std::vector<const ReplicaSet*>;

bool takesTraffic(const Frame& frame, const DeploymentState& deployment)
{
    return frame.track->traffic &&
           std::ranges::any_of(deployment.replicaSets, [&](ReplicaSetId id) {
               const std::vector<PodId>& pods = frame.replicaSets[id].pods;
               return !pods.empty() && isTrafficTarget(frame, frame.pods[pods.front()]);
           });
}

bool isInUse(const Frame& frame, const ReplicaSet& replicaSet)
{
    return !replicaSet.pods.empty() || replicaSet.desired > 0 ||
           frame.focused().current == replicaSet.id;
}

QStringList laneNote(const Frame& frame, const ReplicaSet& replicaSet)
{
    if (replicaSet.refusal) {
        return {"No Pod can be created: " + qt(replicaSet.refusal->message())};
    }
    const DeploymentState& owner = frame.deployments[replicaSet.owner];
    if (owner.current != replicaSet.id && replicaSet.desired == 0) {
        return {"No Pods; kept for undo", "No Pods"};
    }
    return {owner.object->replicas == 0 ? "No Pods; scaled to zero" : "No Pods yet", "No Pods"};
}

Lane laneOf(const TrackMoment& moment, const ReplicaSet& replicaSet, bool namesOwner)
{
    const Deployment& owner = *moment.frame.deployments[replicaSet.owner].object;
    const QString revision = QString::number(replicaSet.revision);
    const QStringList wordings = moment.desiredWordings(replicaSet);
    const QString& size = wordings.first();
    Lane lane{.id = replicaSet.id,
              .hue = replicaSet.version.hue,
              .title = {"Revision " + revision},
              .name = qt(replicaSet.name),
              .wants = wordings,
              .wantsTone = moment.formerSize(replicaSet) ? Tone::Accent : Tone::Plain,
              .note = laneNote(moment.frame, replicaSet),
              .tip = QString("ReplicaSet %1\nRevision %2, %3\n%4")
                         .arg(qt(replicaSet.name), revision, size,
                              qt(replicaSet.podTemplate->mainContainer().image)),
              .pods = replicaSet.pods,
              .room = owner.replicas,
              .isSpotlit = std::ranges::count(moment.spotlight.replicaSets, replicaSet.id) > 0};
    if (namesOwner) {
        lane.title = {qt(owner.meta.name) + " · rev " + revision, qt(owner.meta.name)};
    }
    if (replicaSet.deleted) {
        lane.wants = {"ReplicaSet deleted", "deleted"};
        lane.tip += "\nIt has been deleted, and its last Pods are still terminating.";
    } else if (replicaSet.refusal) {
        lane.wants = {size + ", over quota", size + ": quota", "quota"};
        lane.wantsTone = Tone::Harm;
        lane.tip += '\n' + qt(replicaSet.refusal->message());
    }
    return lane;
}

Lane foldedLane(const TrackMoment& moment, const ReplicaSets& replicaSets, bool namesOwner)
{
    if (replicaSets.size() == 1) {
        return laneOf(moment, *replicaSets.front(), namesOwner);
    }
    const QString count = QString::number(replicaSets.size());
    Lane lane{.id = replicaSets.back()->id,
              .title = {count + " older revisions", count + " older"},
              .note = {"No Pods; kept for undo", "No Pods"},
              .tip = count + " older ReplicaSets. The History view shows each of them."};
    int desired = 0;
    for (const ReplicaSet* replicaSet : replicaSets) {
        desired += replicaSet->desired;
        lane.pods.insert(lane.pods.end(), replicaSet->pods.begin(), replicaSet->pods.end());
    }
    lane.wants = {QString("%1 desired").arg(desired), QString::number(desired)};
    lane.room = moment.frame.focused().object->replicas;
    return lane;
}

} // namespace

std::vector<DeploymentId> shownDeployments(const Frame& frame, const Frame& start)
{
    constexpr std::size_t smallCluster = 3;
    std::vector<DeploymentId> shown{frame.focus};
    for (const DeploymentState& deployment : frame.deployments) {
        const bool isChanged = !start.deployments.contains(deployment.id) ||
                               start.deployments[deployment.id].object != deployment.object;
        if (deployment.id != frame.focus && (frame.deployments.size() <= smallCluster ||
                                             isChanged || takesTraffic(frame, deployment))) {
            shown.push_back(deployment.id);
        }
    }
    return shown;
}

std::vector<Lane> lanesOf(const TrackMoment& moment, std::span<const DeploymentId> deployments,
                          int most)
{
    const Frame& frame = moment.frame;
    ReplicaSets full;
    ReplicaSets idle;
    for (const ReplicaSet& replicaSet : frame.replicaSets) {
        if (std::ranges::count(deployments, replicaSet.owner) == 0 ||
            (replicaSet.deleted && replicaSet.pods.empty())) {
            continue;
        }
        if (isInUse(frame, replicaSet)) {
            full.push_back(&replicaSet);
        } else if (replicaSet.owner == frame.focus) {
            idle.push_back(&replicaSet);
        }
    }
    // The previous revision keeps its lane until another needs the space.
    if (full.size() < 2 && !idle.empty()) {
        const auto previous = std::ranges::max_element(idle, {}, &ReplicaSet::revision);
        full.push_back(*previous);
        idle.erase(previous);
        std::ranges::sort(full, {}, &ReplicaSet::id);
    }
    const bool namesOwner = std::ranges::any_of(
        full, [&](const ReplicaSet* replicaSet) { return replicaSet->owner != frame.focus; });

    std::vector<Lane> lanes;
    if (!idle.empty()) {
        lanes.emplace_back(foldedLane(moment, idle, namesOwner)).isCollapsed = true;
    }
    if (std::ssize(full) > most) {
        const auto firstKept = full.end() - (most - 1);
        lanes.push_back(foldedLane(moment, {full.begin(), firstKept}, namesOwner));
        full.erase(full.begin(), firstKept);
    }
    for (const ReplicaSet* replicaSet : full) {
        lanes.push_back(laneOf(moment, *replicaSet, namesOwner));
    }
    return lanes;
}

} // namespace rollscope::views
