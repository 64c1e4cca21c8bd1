#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

/// A Kubernetes Event, inferred from the cluster's current state.
struct ImpliedEvent {
    bool isWarning = false;
    std::string reason; ///< "FailedScheduling"
    std::string from;   ///< "kubelet"
    std::string message;
    Time at = 0s;
    std::optional<int> container;
};

// Oldest first. Events are inferred from the current state, so past problems have none.
std::vector<ImpliedEvent> eventsOf(const Frame& frame, const Pod& pod);
std::vector<ImpliedEvent> eventsOf(const Frame& frame, const ReplicaSet& replicaSet);

} // namespace rollscope::kubernetes
