#include "model/kubernetes/controllers/sizing.h"

#include <algorithm>

namespace rollscope::kubernetes {

Resizes growNewSet(const Bounds& bounds, const SetSizes& sets)
{
    const SetSize& newSet = *sets.newSet;
    if (newSet.desired > bounds.replicas) {
        return {{newSet.id, bounds.replicas, PlainResize::FollowsReplicas}};
    }
    // Terminating Pods are not counted, so the Pods that exist can exceed replicas + maxSurge.
    const int oldWanted = sets.oldWanted();
    const int grant =
        std::min(bounds.ceiling() - oldWanted - newSet.desired, bounds.replicas - newSet.desired);
    if (grant <= 0) {
        return {};
    }
    return {
        {newSet.id, newSet.desired + grant, SurgeRoom{bounds, oldWanted, newSet.desired, grant}}};
}

Resizes shrinkOldSets(const Bounds& bounds, const SetSizes& sets)
{
    const SetSize& newSet = *sets.newSet;
    const int allWanted = sets.oldWanted() + newSet.desired;
    // Unavailable new Pods count against maxUnavailable, so a bad release stops the scale-down.
    const int newUnavailable = newSet.desired - newSet.available;
    const UnavailableFirst cleanup{bounds, allWanted, newUnavailable,
                                   allWanted - bounds.floor() - newUnavailable};
    if (cleanup.allowance <= 0) {
        return {};
    }

    Resizes resizes;
    std::vector<SetSize> oldSets = sets.oldSets;
    const auto shrink = [&](int allowance, const ResizeReason& reason, auto spareIn) {
        for (SetSize& set : oldSets) {
            if (const int cut = std::min(allowance, spareIn(set)); cut > 0) {
                allowance -= cut;
                set.desired -= cut;
                resizes.push_back({set.id, set.desired, reason});
            }
        }
    };
    shrink(cleanup.allowance, cleanup,
           [](const SetSize& set) { return set.desired - set.available; });

    const int oldAvailable = sets.oldAvailable();
    const AboveFloor surplus{bounds, oldAvailable, newSet.available,
                             oldAvailable + newSet.available - bounds.floor()};
    shrink(surplus.allowance, surplus, [](const SetSize& set) { return set.desired; });
    return resizes;
}

} // namespace rollscope::kubernetes
