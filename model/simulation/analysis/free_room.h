#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <string>
#include <vector>

namespace rollscope::simulation {

/// Why room that is free is of no use to a Pod.
enum class Stranding {
    Scattered,    ///< in pieces smaller than one Pod
    OtherLabel,   ///< on nodes that the Pod does not select, as those of another GPU model
    OtherProfile, ///< MIG slices of another size
    Tainted,
    Cordoned,
    NodeLost,
    ShortOfOther, ///< on nodes that run out of another resource first
    KeptApart,    ///< by anti-affinity, a spread constraint, a host port or a volume
    OverQuota,
};

struct StrandedRoom {
    Stranding why = Stranding::Scattered;
    std::string detail; ///< the label, resource, taint or quota
    Amount amount = 0;
};

/// How much of a resource is free, and how much of that Pods of one template can use.
struct FreeRoom {
    std::string resource;
    Amount each = 0;    ///< what one such Pod takes
    Amount nominal = 0; ///< for a MIG profile, slices of every profile
    Amount usable = 0;
    std::vector<StrandedRoom> stranded; ///< the difference, largest part first
};

/// For more Pods of the focus Deployment's template, which must request the resource.
/// They may be of several `revisions`, as in a rollout: some rules keep only like ones apart.
FreeRoom freeRoom(const Frame& frame, std::string_view resource, int revisions = 1);

/// The same frame with none of the focus Deployment's Pods.
Frame withoutFocusPods(Frame frame);

} // namespace rollscope::simulation
