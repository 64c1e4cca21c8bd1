#pragma once

#include "model/kubernetes/trace/event.h"
#include "model/simulation/analysis/diagnosis.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rollscope::simulation {

/// Another Pod holds what the previous link is waiting for.
struct HeldByPod {
    enum class What { Room, HostPort, Domain, Claim, Lock, Quota };

    PodId holder{};
    What what = What::Room;
    std::string name; ///< of the resource, port, topology key, claim, lock or quota
};

/// A terminating Pod has not exited yet.
struct Stopping {
    PodId pod{};
    int container = 0; ///< the last to exit, of those that are being stopped
};

/// The holder is neither deleted nor being replaced.
struct HolderNotDeleted {
    PodId pod{};
};

/// A Ready Pod is not available until minReadySeconds has passed.
struct WaitingForMinReady {
    PodId pod{};
    Time available = 0s;
};

/// No new Pod may be created: the revisions already add up to replicas + maxSurge.
struct AtMaxSurge {
    WorkloadId workload{};
};

/// No old Pod may be deleted until another new one is available (maxUnavailable).
struct AtMaxUnavailable {
    WorkloadId workload{};
};

/// A StatefulSet does nothing until this Pod is available, or gone.
struct AwaitsOrdinal {
    PodId pod{};
};

/// The chain has a cycle.
struct Deadlock {
    std::vector<PodId> cycle;  ///< each waits for the next, and the last for the first
    bool throughQuota = false; ///< the cycle includes a Pod that a quota refuses
};

using CauseLink = std::variant<Finding, HeldByPod, Stopping, HolderNotDeleted, WaitingForMinReady,
                               AtMaxSurge, AtMaxUnavailable, AwaitsOrdinal, Deadlock>;

// What a Pod or a rollout waits for, what that waits for, and so on to the root cause. Empty if it
// is not waiting. Both read only the frame, so they reveal nothing about later events.
std::vector<CauseLink> causeChain(const Frame& frame, PodId pod);
std::vector<CauseLink> causeChain(const Frame& frame, WorkloadId workload);

/// The Pod that a link is about, if it is about one.
std::optional<PodId> podOf(const CauseLink& link);

/// The event that caused a link; nothing if the link already held at t = 0.
std::optional<EventId> causingEvent(const CauseLink& link, const Frame& frame);

} // namespace rollscope::simulation
