#include "model/kubernetes/controllers/sizing.h"

#include <algorithm>
#include <cassert>
#include <cstdint>

namespace rollscope::kubernetes {

namespace {

/// The ReplicaSet to scale, or nullopt if several have Pods (FindActiveOrLatest).
std::optional<ReplicaSetSize> activeOrLatest(const ReplicaSetSizes& sets)
{
    const std::vector<ReplicaSetSize> nonEmpty = sets.nonEmpty();
    if (!nonEmpty.empty()) {
        return nonEmpty.size() == 1 ? std::optional(nonEmpty.front()) : std::nullopt;
    }
    if (sets.newSet || sets.oldSets.empty()) {
        return sets.newSet;
    }
    return sets.oldSets.back();
}

bool isSaturated(const Bounds& bounds, const std::optional<ReplicaSetSize>& set)
{
    return set && set->desired == bounds.replicas &&
           set->sizeAnnotations.replicas == bounds.replicas && set->available == bounds.replicas;
}

/// The proportional change of one ReplicaSet (getReplicaSetFraction): if replicas + maxSurge goes
/// from 13 to 18, a size of 8 becomes 11.
int proportionalChange(const Bounds& bounds, const ReplicaSetSize& set)
{
    if (bounds.replicas == 0) {
        return -set.desired;
    }
    const std::int64_t former = set.sizeAnnotations.ceiling;
    const std::int64_t scaled = std::int64_t{set.desired} * bounds.ceiling();
    return static_cast<int>((2 * scaled + former) / (2 * former)) - set.desired;
}

Resizes scaleProportionally(const Bounds& bounds, std::vector<ReplicaSetSize> sets)
{
    int delta = bounds.replicas > 0 ? bounds.ceiling() : 0;
    for (const ReplicaSetSize& set : sets) {
        delta -= set.desired;
    }
    std::ranges::sort(sets, [&](const ReplicaSetSize& left, const ReplicaSetSize& right) {
        if (left.desired != right.desired) {
            return left.desired > right.desired;
        }
        return delta > 0 ? left.id > right.id : left.id < right.id;
    });

    Resizes resizes;
    int left = delta;
    for (const ReplicaSetSize& set : sets) {
        const int fair = left == 0 ? 0 : proportionalChange(bounds, set);
        const int change = delta > 0 ? std::min(fair, left) : std::max(fair, left);
        left -= change;
        resizes.push_back({set.id, set.desired + change,
                           ProportionalShare{bounds, set.sizeAnnotations.ceiling, delta}});
    }
    Resize& largest = resizes.front();
    largest.to = std::max(largest.to + left, 0);
    std::get<ProportionalShare>(largest.reason).leftover = left;
    return resizes;
}

} // namespace

ReplicaSetSizes ReplicaSetSizes::of(const Frame& frame, const Workload& deployment)
{
    ReplicaSetSizes sets;
    for (const RevisionId id : deployment.revisions) {
        const Revision& replicaSet = frame.revisions[id];
        const ReplicaSetSize size{id, replicaSet.desired, replicaSet.counts.available,
                                  deploymentStatus(deployment).sizeAnnotations.at(id)};
        if (id == deployment.current) {
            sets.newSet = size;
        } else {
            sets.oldSets.push_back(size);
        }
    }
    return sets;
}

int ReplicaSetSizes::oldDesired() const
{
    int wanted = 0;
    for (const ReplicaSetSize& set : oldSets) {
        wanted += set.desired;
    }
    return wanted;
}

int ReplicaSetSizes::oldAvailable() const
{
    int available = 0;
    for (const ReplicaSetSize& set : oldSets) {
        available += set.available;
    }
    return available;
}

std::vector<ReplicaSetSize> ReplicaSetSizes::nonEmpty() const
{
    std::vector<ReplicaSetSize> sets = oldSets;
    if (newSet) {
        sets.push_back(*newSet);
    }
    std::erase_if(sets, [](const ReplicaSetSize& set) { return set.desired == 0; });
    return sets;
}

Resizes growNewSet(const Bounds& bounds, const ReplicaSetSizes& sets)
{
    assert(sets.newSet);
    const ReplicaSetSize& newSet = *sets.newSet;
    if (newSet.desired > bounds.replicas) {
        return {{newSet.id, bounds.replicas, SimpleResizeReason::FollowsReplicas}};
    }
    // Terminating Pods are not counted, so the Pods that exist can exceed replicas + maxSurge.
    const int oldDesired = sets.oldDesired();
    const int grant =
        std::min(bounds.ceiling() - oldDesired - newSet.desired, bounds.replicas - newSet.desired);
    if (grant <= 0) {
        return {};
    }
    return {{newSet.id, newSet.desired + grant,
             SurgeAllowance{bounds, oldDesired, newSet.desired, grant}}};
}

Resizes shrinkOldSets(const Bounds& bounds, const ReplicaSetSizes& sets)
{
    assert(sets.newSet);
    const ReplicaSetSize& newSet = *sets.newSet;
    const int totalDesired = sets.oldDesired() + newSet.desired;
    // Unavailable new Pods count against maxUnavailable, so a bad release stops the scale-down.
    const int newUnavailable = newSet.desired - newSet.available;
    const UnhealthyCleanup cleanup{bounds, totalDesired, newUnavailable,
                                   totalDesired - bounds.floor() - newUnavailable};
    if (cleanup.allowance <= 0) {
        return {};
    }

    Resizes resizes;
    std::vector<ReplicaSetSize> oldSets = sets.oldSets;
    const auto shrink = [&](int allowance, const ResizeReason& reason, auto spareIn) {
        for (ReplicaSetSize& set : oldSets) {
            if (const int cut = std::min(allowance, spareIn(set)); cut > 0) {
                allowance -= cut;
                set.desired -= cut;
                resizes.push_back({set.id, set.desired, reason});
            }
        }
    };
    shrink(cleanup.allowance, cleanup,
           [](const ReplicaSetSize& set) { return set.desired - set.available; });

    const int oldAvailable = sets.oldAvailable();
    const AboveMinAvailable surplus{bounds, oldAvailable, newSet.available,
                                    oldAvailable + newSet.available - bounds.floor()};
    shrink(surplus.allowance, surplus, [](const ReplicaSetSize& set) { return set.desired; });
    return resizes;
}

bool isScalingEvent(const Bounds& bounds, const ReplicaSetSizes& sets)
{
    return std::ranges::any_of(sets.nonEmpty(), [&](const ReplicaSetSize& set) {
        return set.sizeAnnotations.replicas != bounds.replicas;
    });
}

Resizes scaleSets(const Bounds& bounds, Strategy strategy, const ReplicaSetSizes& sets)
{
    if (const std::optional<ReplicaSetSize> lone = activeOrLatest(sets)) {
        if (lone->desired == bounds.replicas) {
            return {};
        }
        return {{lone->id, bounds.replicas, SimpleResizeReason::FollowsReplicas}};
    }
    Resizes resizes;
    if (isSaturated(bounds, sets.newSet)) {
        for (const ReplicaSetSize& set : sets.oldSets) {
            if (set.desired > 0) {
                resizes.push_back({set.id, 0, SimpleResizeReason::NewIsFull});
            }
        }
    } else if (strategy == Strategy::RollingUpdate && !sets.nonEmpty().empty()) {
        resizes = scaleProportionally(bounds, sets.nonEmpty());
    }
    return resizes;
}

} // namespace rollscope::kubernetes
