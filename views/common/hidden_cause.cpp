#include "views/common/hidden_cause.h"

namespace rollscope {
namespace {

void forgetCauses(Frame& frame)
{
    for (const Pod& pod : frame.pods) {
        frame.pods[pod.id].unschedulable.reset();
        frame.pods[pod.id].volumeWait.reset();
    }
    for (const ReplicaSet& replicaSet : frame.replicaSets) {
        frame.replicaSets[replicaSet.id].refusal.reset();
    }
    if (frame.focused().object->paused) {
        auto resumed = std::make_shared<Deployment>(*frame.focused().object);
        resumed->paused = false;
        frame.deployments[frame.focus].object = std::move(resumed);
    }
}

} // namespace

Scene withoutCauses(Scene scene)
{
    for (std::shared_ptr<const Snapshot>* shown : {&scene.now, &scene.from}) {
        if (*shown) {
            auto snapshot = std::make_shared<Snapshot>(**shown);
            for (Frame& frame : snapshot->frames) {
                forgetCauses(frame);
            }
            *shown = std::move(snapshot);
        }
    }
    return scene;
}

Explanation withheldExplanation()
{
    return {.actor = "Challenge",
            .headline = "The cause is yours to find",
            .why = "Ask the cluster with kubectl. The explanations come back once it is mended."};
}

} // namespace rollscope
