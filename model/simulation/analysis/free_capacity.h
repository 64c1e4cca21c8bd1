#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <string>
#include <vector>

namespace rollscope::simulation {

/// Why a Pod cannot use capacity that is free.
enum class UnusableReason {
    Fragmented,   ///< in pieces smaller than one Pod
    OtherLabel,   ///< on nodes that the Pod does not select, as those of another GPU model
    OtherProfile, ///< MIG slices of another size
    Tainted,
    Cordoned,
    NodeLost,
    ShortOfOther, ///< on nodes that run out of another resource first
    KeptApart,    ///< by anti-affinity, a spread constraint, a host port or a volume
    OverQuota,
};

struct UnusableCapacity {
    UnusableReason why = UnusableReason::Fragmented;
    std::string detail; ///< the label, resource, taint or quota
    Amount amount = 0;
};

/// How much of a resource is free, and how much of that Pods of one template can use.
struct FreeCapacity {
    std::string resource;
    Amount each = 0;    ///< one Pod's request
    Amount nominal = 0; ///< for a MIG profile, slices of every profile
    Amount usable = 0;
    std::vector<UnusableCapacity> unusable; ///< nominal minus usable, by reason, largest first
};

/// The free capacity for more Pods of the focus workload, which must request the resource.
/// `revisions` is how many revisions they belong to, since anti-affinity may apply only within one.
FreeCapacity freeCapacity(const Frame& frame, std::string_view resource, int revisions = 1);

/// The same frame with none of the focus workload's Pods.
Frame withoutFocusPods(Frame frame);

} // namespace rollscope::simulation
