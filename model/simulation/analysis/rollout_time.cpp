#include "model/simulation/analysis/rollout_time.h"

#include "model/simulation/engine/simulate.h"

#include <algorithm>
#include <map>
#include <memory>

namespace rollscope::simulation {

namespace {

RolloutActivity activityOf(const Frame& frame, const Pod& pod)
{
    if (!pod.node) {
        return RolloutActivity::Node;
    }
    if (pod.ready) {
        return RolloutActivity::MinReady;
    }
    if (isFailing(frame, pod)) {
        return RolloutActivity::Failing;
    }
    return pod.mainContainer().isRunning() ? RolloutActivity::Start
           : pod.hasRunningContainer()     ? RolloutActivity::Init
                                           : RolloutActivity::Pull;
}

std::optional<RolloutActivity> activityOf(const Frame& frame)
{
    const Workload& workload = frame.focused();
    if (workload.rolledOut || !workload.templateChanged) {
        return std::nullopt;
    }
    std::optional<RolloutActivity> furthest;
    for (const PodId id :
         workload.current ? frame.revisions[*workload.current].pods : std::vector<PodId>()) {
        if (const Pod& pod = frame.pods[id]; pod.isActive() && !pod.available) {
            furthest = std::max(furthest.value_or(RolloutActivity::Node), activityOf(frame, pod));
        }
    }
    const bool awaitsOldPods = workload.counts.terminating > 0 &&
                               (workload.object->recreates() || !workload.object->hasReplicaSets());
    return furthest.value_or(workload.isHeld() ? RolloutActivity::Paused
                             : awaitsOldPods   ? RolloutActivity::OldPods
                                               : RolloutActivity::Creation);
}

} // namespace

std::vector<std::pair<RolloutActivity, Duration>> timeByActivity(const Trace& trace)
{
    std::map<RolloutActivity, Duration> totals;
    std::optional<RolloutActivity> last;
    Time since = 0s;
    const auto countUntil = [&](Time time) {
        if (last && time > since) {
            totals[*last] += time - since;
        }
        since = time;
    };
    forEachInstant(trace, [&](const Frame& frame) {
        countUntil(frame.now);
        last = activityOf(frame);
    });
    countUntil(trace.end());
    std::vector<std::pair<RolloutActivity, Duration>> sorted(totals.begin(), totals.end());
    std::ranges::stable_sort(sorted, std::greater(), [](const auto& each) { return each.second; });
    return sorted;
}

std::optional<RollbackCost> rollbackCostOf(const Trace& trace, const std::stop_token& stop)
{
    const Frame& last = trace.lastFrame();
    const Workload& workload = last.focused();
    if (!workload.templateChanged ||
        (workload.current && workload.current != workload.revisions.back())) {
        return std::nullopt;
    }
    const auto track = std::make_shared<Track>(trace.track());
    RollbackCost rollback{
        .at = track->script.empty() ? 0s : std::max(trace.end(), track->script.back().at)};
    const WorkloadObject& object = *workload.object;
    const std::string target = object.reference() + namespaceFlag(object.meta.namespaceName);
    if (object.paused) {
        track->script.push_back({rollback.at, KubectlLine{"kubectl rollout resume " + target}});
    }
    track->script.push_back({rollback.at, KubectlLine{"kubectl rollout undo " + target}});
    track->isRecorded = false;
    track->until.reset();

    const Trace undone = simulate(track, stop);
    const Workload& after = undone.lastFrame().focused();
    if (after.templateChanged != rollback.at || !after.current) {
        return std::nullopt;
    }
    const Summary summary = summarize(undone);
    rollback.version = undone.lastFrame().revisions[*after.current].version.label;
    rollback.downtime = summary.figures.downtime - summary.figuresUntil(rollback.at).downtime;
    rollback.minReady = summary.sampleAt(rollback.at).counts.ready;
    for (const WorkloadSample& sample : summary.samples) {
        if (sample.at >= rollback.at) {
            rollback.minReady = std::min(rollback.minReady, sample.counts.ready);
            rollback.peakPods = std::max(rollback.peakPods, sample.counts.existing());
            if (!rollback.duration && sample.figures.outcome == Outcome::Complete) {
                rollback.duration = sample.at - rollback.at;
            }
        }
    }
    return rollback;
}

} // namespace rollscope::simulation
