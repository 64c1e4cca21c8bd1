#pragma once

#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/trace/event.h"

#include <optional>
#include <vector>

namespace rollscope::kubernetes {

/// A ReplicaSet as one sync of the Deployment controller sees it.
struct ReplicaSetSize {
    RevisionId id{};
    int desired = 0;
    int available = 0;
    SizeAnnotations sizeAnnotations;
};

struct ReplicaSetSizes {
    std::optional<ReplicaSetSize> newSet;
    std::vector<ReplicaSetSize> oldSets; ///< in order of creation

    static ReplicaSetSizes of(const Frame& frame, const Workload& deployment);
    int oldDesired() const;
    int oldAvailable() const;
    /// The ReplicaSets, new or old, with more than 0 desired replicas.
    std::vector<ReplicaSetSize> nonEmpty() const;
};

struct Resize {
    RevisionId revision{};
    int to = 0;
    ResizeReason reason;
};

using Resizes = std::vector<Resize>;

// The Deployment controller's scaling rules, as pure functions. Each resize includes its reason.

/// Scales the new ReplicaSet up as far as maxSurge allows (reconcileNewReplicaSet).
Resizes growNewSet(const Bounds& bounds, const ReplicaSetSizes& sets);

/// Scales the old ReplicaSets down: first their unavailable Pods, then as many as maxUnavailable
/// allows (reconcileOldReplicaSets).
Resizes shrinkOldSets(const Bounds& bounds, const ReplicaSetSizes& sets);

/// Whether replicas changed since a ReplicaSet with Pods was last sized (isScalingEvent).
bool isScalingEvent(const Bounds& bounds, const ReplicaSetSizes& sets);

/// Follows a change of replicas without rolling anything out (scale).
Resizes scaleSets(const Bounds& bounds, Strategy strategy, const ReplicaSetSizes& sets);

} // namespace rollscope::kubernetes
