#include "model/analysis/pod_lives.h"

#include "model/trace/subjects.h"

namespace rollscope {
namespace {

void followPod(PodLife& life, const Pod& pod, Time now, std::size_t played)
{
    const PodStage stage = pod.stage();
    const PodSpan span{
        now, never, played, stage, stage == PodStage::Ready && pod.available, pod.isFailing()};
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
        followPod(lives[pod.id], pod, 0s, 0);
    }
    for (const Event& event : trace.events()) {
        apply(frame, event);
        if (const std::optional<PodId> id = podOf(event)) {
            followPod(lives[*id], frame.pods[*id], event.at, indexOf(event.id) + 1);
        }
    }
    return lives;
}

} // namespace rollscope
