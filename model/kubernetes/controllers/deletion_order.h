#pragma once

#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/controllers/pod_census.h"
#include "model/kubernetes/trace/event.h"

#include <vector>

namespace rollscope::kubernetes {

struct Victim {
    PodId pod{};
    DeleteReason reason = DeleteReason::NoneKept;
};

struct VictimChoice {
    std::vector<Victim> victims;
    std::size_t looks = 0; ///< Pods and nodes examined
};

/// The Pods that a ReplicaSet deletes when it scales down, in order (ActivePodsWithRanks).
/// Kubernetes breaks ties at random; this takes the Pod that was bound last, then created last.
VictimChoice chooseVictims(const Frame& frame, const ReplicaSet& replicaSet,
                           const PodCensus& census, int count);

} // namespace rollscope::kubernetes
