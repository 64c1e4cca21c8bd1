#include "model/kubernetes/scheduler/default_plugins.h"

namespace rollscope::kubernetes {

/// A Pod that sets nodeName bypasses the scheduler. This filter matters if that node does not
/// exist.
FilterPointer nodeNameFilter(const Frame& frame, const PodTemplate& pod)
{
    const std::string& wanted = pod.placement.nodeName;
    if (wanted.empty()) {
        return nullptr;
    }
    return nodeFilter(frame, [&wanted](const NodeInfo& node) -> std::optional<Objection> {
        if (node.state.name() != wanted) {
            return OtherNodeNamed{wanted};
        }
        return std::nullopt;
    });
}

} // namespace rollscope::kubernetes
