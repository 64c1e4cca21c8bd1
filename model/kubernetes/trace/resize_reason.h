#pragma once

#include "model/kubernetes/api/deployment.h"

#include <variant>

namespace rollscope::kubernetes {

/// The new ReplicaSet scales up within replicas + maxSurge (NewRSNewReplicas).
struct SurgeRoom {
    Bounds bounds;
    int oldWanted = 0; ///< the sizes of the old ReplicaSets, which leave out terminating Pods
    int newWanted = 0;
    int grant = 0;
    bool operator==(const SurgeRoom&) const = default;
};

/// Old Pods that are not available go first (cleanupUnhealthyReplicas).
struct UnavailableFirst {
    Bounds bounds;
    int allWanted = 0;
    int newUnavailable = 0;
    int allowance = 0; ///< allWanted - floor - newUnavailable
    bool operator==(const UnavailableFirst&) const = default;
};

/// Old Pods go while enough stay available (scaleDownOldReplicaSetsForRollingUpdate).
struct AboveFloor {
    Bounds bounds;
    int oldAvailable = 0;
    int newAvailable = 0;
    int allowance = 0; ///< all available - floor
    bool operator==(const AboveFloor&) const = default;
};

/// A change of replicas in mid-rollout is shared out by size (GetReplicaSetProportion).
struct ProportionalShare {
    Bounds bounds;
    int formerCeiling = 0; ///< this ReplicaSet's `max-replicas`
    int delta = 0;         ///< to share among all
    int leftover = 0;      ///< the rounding remainder, given to the largest
    bool operator==(const ProportionalShare&) const = default;
};

enum class PlainResize {
    FollowsReplicas, ///< the only ReplicaSet with Pods, or a new one that is over replicas
    NewIsFull,       ///< the new ReplicaSet has all the replicas available, so the old go
    RecreateDown,
    RecreateUp,
};

using ResizeReason =
    std::variant<SurgeRoom, UnavailableFirst, AboveFloor, ProportionalShare, PlainResize>;

} // namespace rollscope::kubernetes
