#include "model/simulation/analysis/pod_lives.h"

#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/trace/subjects.h"

namespace rollscope::simulation {
namespace {

void followPod(PodLife& life, const Frame& frame, Time now, std::size_t played)
{
    const Pod& pod = frame.pods[life.pod];
    const PodStage stage = pod.stage();
    const bool failing = stage == PodStage::Ready ? !isServing(frame, pod) : pod.isFailing();
    // Only a ReplicaSet has a minReadySeconds to wait for.
    const bool isAvailable = stage == PodStage::Ready && (pod.available || !pod.owner);
    const PodSpan span{now, never, played, stage, isAvailable, failing};
    if (!life.spans.empty()) {
        PodSpan& last = life.spans.back();
        if (last.to != never || std::tie(last.stage, last.available, last.failing) ==
                                    std::tie(span.stage, span.available, span.failing)) {
            return;
        }
        last.to = now;
    }
    if (stage != PodStage::Gone) {
        life.spans.push_back(span);
    }
}

} // namespace

Table<PodId, PodLife> podLives(const Trace& trace)
{
    Table<PodId, PodLife> lives;
    for (const Pod& pod : trace.lastFrame().pods) {
        lives.add({pod.id});
    }
    Frame frame = trace.firstFrame();
    for (const Pod& pod : frame.pods) {
        followPod(lives[pod.id], frame, 0s, 0);
    }
    for (const Event& event : trace.events()) {
        apply(frame, event);
        const std::size_t played = indexOf(event.id) + 1;
        // A fault or a changed Service can affect every Pod, with no event for the Pod itself.
        if (event.as<FaultStruck>() != nullptr || event.as<ObjectWritten>() != nullptr) {
            for (const Pod& pod : frame.pods) {
                followPod(lives[pod.id], frame, event.at, played);
            }
        } else if (const std::optional<PodId> id = podOf(event)) {
            followPod(lives[*id], frame, event.at, played);
        }
    }
    return lives;
}

} // namespace rollscope::simulation
