#include "model/kubernetes/cluster/stop_plan.h"

#include <algorithm>

namespace rollscope::kubernetes {

StopPlan planStop(const Container& spec, const ContainerStatus& status, Time began, Duration grace)
{
    // However long preStop takes, the process gets this much time after SIGTERM.
    constexpr Duration shortestGrace = 2s;
    const Duration hook = std::min(status.image->preStopOf(spec), grace);
    StopPlan plan{.began = began};
    plan.sigterm = began + hook;
    plan.sigkill = plan.sigterm + std::max(grace - hook, shortestGrace);
    plan.drained = status.hung ? never : plan.sigterm + status.image->drain;
    return plan;
}

Time expectedExit(const Frame& frame, const Pod& pod)
{
    if (!pod.deleted || (pod.node && frame.nodes[*pod.node].health != NodeHealth::Healthy)) {
        return never;
    }
    // A sidecar stops after all containers that started later, in the rest of the grace period.
    Time exit = frame.now;
    for (std::size_t index = pod.containers.size(); index-- > 0;) {
        const Container& spec = pod.podTemplate->containers[index];
        const ContainerStatus& status = pod.containers[index];
        if (status.isRunning()) {
            const Time began = spec.role == Container::Role::Sidecar ? exit : frame.now;
            const Duration grace = std::max<Duration>(*pod.deleted + pod.gracePeriod - began, 0s);
            exit =
                std::max(exit, status.stop.value_or(planStop(spec, status, began, grace)).exit());
        }
    }
    return exit;
}

} // namespace rollscope::kubernetes
