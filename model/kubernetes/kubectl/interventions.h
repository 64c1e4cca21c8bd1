#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <string>
#include <variant>
#include <vector>

namespace rollscope::kubernetes {

/// A menu action on a Pod, a node or a workload.
struct Intervention {
    std::string label;
    std::variant<KubectlLine, Fault> action;
    bool labelHasSubject = false; ///< the label names the subject of its fault
};

/// The actions that would have an effect in this frame. Empty if the object does not exist.
std::vector<Intervention> possibleInterventions(const Frame& frame, PodId id);
std::vector<Intervention> possibleInterventions(const Frame& frame, NodeId id);
/// Releases of the images that the scenario describes and of one new tag, undo, and pause.
std::vector<Intervention> possibleInterventions(const Frame& frame, WorkloadId id);

/// How kubectl names a workload: "deployment/api", with its namespace unless that is the focus's.
std::string kubectlReference(const Frame& frame, WorkloadId id);

} // namespace rollscope::kubernetes
