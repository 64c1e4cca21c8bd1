#include "model/kubernetes/scheduler/default_plugins.h"

namespace rollscope::kubernetes {

bool isBarredByCordon(const Placement& placement, const Node& node)
{
    return node.unschedulable &&
           !placement.tolerates({cordonTaintKey, {}, TaintEffect::NoSchedule});
}

FilterPointer cordonFilter(const Frame& frame, const PodTemplate& pod)
{
    return nodeFilter(frame, [&pod](const NodeInfo& node) -> std::optional<Objection> {
        if (isBarredByCordon(pod.placement, node.object)) {
            return NodeCordoned{};
        }
        return std::nullopt;
    });
}

} // namespace rollscope::kubernetes
