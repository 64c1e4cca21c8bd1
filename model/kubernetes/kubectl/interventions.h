#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <string>
#include <variant>
#include <vector>

namespace rollscope::kubernetes {

/// A menu action on a Pod or a node.
struct Intervention {
    std::string label;
    std::variant<KubectlLine, Fault> action;
    bool labelHasSubject = false; ///< the label names the subject of its fault
};

/// The actions that would have an effect in this frame. Empty if the Pod or node does not exist.
std::vector<Intervention> possibleInterventions(const Frame& frame, PodId id);
std::vector<Intervention> possibleInterventions(const Frame& frame, NodeId id);

} // namespace rollscope::kubernetes
