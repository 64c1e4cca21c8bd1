#include "model/explanation/wording/needed_container_words.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

namespace rollscope::explanation {

std::optional<Advice> adviceOnExitedContainer(const Frame& frame, const Pod& pod)
{
    if (!frame.isSimulated() || !pod.deleted || pod.gone || !pod.mainContainer().isRunning()) {
        return std::nullopt;
    }
    for (const int index : requestPath(frame, pod, serviceOf(frame, pod))) {
        const ContainerStatus& status = pod.containers[index];
        const Container& spec = pod.podTemplate->containers[index];
        if (spec.role == Container::Role::Main && status.phase == ContainerPhase::Finished) {
            return Advice{
                fmt::format("The container {} of {} has exited first", spec.name, pod.shortName()),
                fmt::format("It exited at {}, and {} is still running. Requests need both, so any "
                            "that were in progress are cut.",
                            clockText(status.since), pod.podTemplate->mainContainer().name),
                fmt::format("Move {} to initContainers with restartPolicy Always, so that it stops "
                            "last, or give it a longer preStop sleep.",
                            spec.name),
                containerField(spec, "lifecycle")};
        }
    }
    return std::nullopt;
}

} // namespace rollscope::explanation
