#pragma once

#include "model/kubernetes/trace/event.h"
#include "model/simulation/analysis/diagnosis.h"

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace rollscope::simulation {

/// A Pod has what the link before waits for.
struct HeldBy {
    enum class What { Room, HostPort, Domain, Claim, Lock, Quota };

    PodId holder{};
    What what = What::Room;
    std::string name; ///< of the resource, port, topology key, claim, lock or quota
};

/// A terminating Pod is on its way out.
struct Stopping {
    PodId pod{};
    int container = 0; ///< the last to exit, of those that are being stopped
};

/// A Pod has no reason to go.
struct Staying {
    PodId pod{};
};

/// A Ready Pod serves out its minReadySeconds.
struct Maturing {
    PodId pod{};
    Time available = 0s;
};

/// The sizes of the ReplicaSets leave no room for another new Pod.
struct AtCeiling {
    DeploymentId deployment{};
};

/// No old Pod may go before another new one is available.
struct AtFloor {
    DeploymentId deployment{};
};

/// The chain has come back to where it has been.
struct Deadlock {
    std::vector<PodId> circle; ///< each waits for the next, and the last for the first
    bool throughQuota = false; ///< a Pod that a quota refuses is in the circle too
};

using CauseLink =
    std::variant<Finding, HeldBy, Stopping, Staying, Maturing, AtCeiling, AtFloor, Deadlock>;

// What something waits for, what that waits for, and so on to the root. Empty if it does not wait.
// Both read the frame alone, so they tell nothing that the cluster does not know by then.
std::vector<CauseLink> causeChain(const Frame& frame, PodId pod);
std::vector<CauseLink> causeChain(const Frame& frame, DeploymentId deployment);

/// The Pod that a link is about, if it is about one.
std::optional<PodId> podOf(const CauseLink& link);

/// The last of the events played so far that brought a link about; nothing if it was so at t = 0.
std::optional<EventId> eventBehind(const CauseLink& link, const Frame& frame,
                                   std::span<const Event> played);

} // namespace rollscope::simulation
