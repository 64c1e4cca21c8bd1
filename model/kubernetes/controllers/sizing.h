#pragma once

#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/trace/resize_reason.h"

#include <optional>
#include <vector>

namespace rollscope::kubernetes {

/// A ReplicaSet as one sync of the Deployment controller sees it.
struct SetSize {
    ReplicaSetId id{};
    int desired = 0;
    int available = 0;
    SizeStamp stamp;
};

struct SetSizes {
    std::optional<SetSize> newSet;
    std::vector<SetSize> oldSets; ///< in order of creation

    static SetSizes of(const Frame& frame, const DeploymentState& deployment);
    int oldWanted() const;
    int oldAvailable() const;
    /// Those that want a Pod, new or old.
    std::vector<SetSize> nonEmpty() const;
};

struct Resize {
    ReplicaSetId replicaSet{};
    int to = 0;
    ResizeReason reason;
};

using Resizes = std::vector<Resize>;

// The controller's rules. Each is pure, and returns its evidence with what it decides.

/// With 6 replicas, maxSurge 2 and 7 Pods wanted, one more fits (reconcileNewReplicaSet).
Resizes growNewSet(const Bounds& bounds, const SetSizes& sets);

/// First the old Pods that are not available, then as many as the floor allows
/// (reconcileOldReplicaSets).
Resizes shrinkOldSets(const Bounds& bounds, const SetSizes& sets);

/// Whether replicas changed since a ReplicaSet with Pods was last sized (isScalingEvent).
bool isScalingEvent(const Bounds& bounds, const SetSizes& sets);

/// Follows a change of replicas without rolling anything out (scale).
Resizes scaleSets(const Bounds& bounds, Strategy strategy, const SetSizes& sets);

} // namespace rollscope::kubernetes
