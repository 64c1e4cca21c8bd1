#include "views/common/hidden_cause.h"

namespace rollscope::views {
namespace {

std::shared_ptr<const PodTemplate> withoutImage(const PodTemplate& original)
{
    auto copy = std::make_shared<PodTemplate>(original);
    for (Container& container : copy->containers) {
        container.image = "Ask kubectl for its image";
    }
    return copy;
}

} // namespace

Frame withoutCauses(Frame frame)
{
    for (const Revision& revision : frame.revisions) {
        Revision& shown = frame.revisions[revision.id];
        shown.refusal.reset();
        shown.version.label = "rev " + std::to_string(shown.number);
        shown.podTemplate = withoutImage(*shown.podTemplate);
    }
    for (const Pod& pod : frame.pods) {
        Pod& shown = frame.pods[pod.id];
        shown.unschedulable.reset();
        shown.volumeWait.reset();
        shown.podTemplate = withoutImage(*shown.podTemplate);
    }
    if (frame.focused().object->paused) {
        auto resumed = frame.focused().object->copy();
        resumed->paused = false;
        frame.workloads[frame.focus].object = std::move(resumed);
    }
    return frame;
}

Scene withoutCauses(Scene scene)
{
    for (std::shared_ptr<const Snapshot>* shown : {&scene.now, &scene.from}) {
        if (*shown) {
            auto snapshot = std::make_shared<Snapshot>(**shown);
            for (Frame& frame : snapshot->frames) {
                frame = withoutCauses(std::move(frame));
            }
            *shown = std::move(snapshot);
        }
    }
    return scene;
}

Explanation hiddenCauseExplanation()
{
    return {.actor = "Challenge",
            .headline = "Find the cause",
            .why = "Investigate with kubectl. The explanations return once it is fixed."};
}

} // namespace rollscope::views
