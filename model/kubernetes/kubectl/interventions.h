#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <string>
#include <variant>
#include <vector>

namespace rollscope::kubernetes {

/// Something to do to a Pod or a node, as a menu offers it.
struct Intervention {
    std::string label;
    std::variant<KubectlLine, Fault> action;
};

/// Only those that would change something in this frame; none for what is not there.
std::vector<Intervention> interventionsOn(const Frame& frame, PodId id);
std::vector<Intervention> interventionsOn(const Frame& frame, NodeId id);

} // namespace rollscope::kubernetes
