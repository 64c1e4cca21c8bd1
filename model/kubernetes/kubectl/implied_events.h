#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

/// An Event that a cluster in this state would have recorded, in Kubernetes' own words.
struct ImpliedEvent {
    bool isWarning = false;
    std::string reason; ///< "FailedScheduling"
    std::string from;   ///< "kubelet"
    std::string message;
    Time at = 0s;
    std::optional<int> container;
};

// Oldest first. They follow from the present state alone, so a trouble that has passed has none.
std::vector<ImpliedEvent> eventsOf(const Frame& frame, const Pod& pod);
std::vector<ImpliedEvent> eventsOf(const Frame& frame, const ReplicaSet& replicaSet);

} // namespace rollscope::kubernetes
