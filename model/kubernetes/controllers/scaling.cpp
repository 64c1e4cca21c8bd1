#include "model/kubernetes/controllers/sizing.h"

#include <algorithm>
#include <cstdint>

namespace rollscope::kubernetes {
namespace {

/// The ReplicaSet to scale, or nullopt if several have Pods (FindActiveOrLatest).
std::optional<SetSize> loneSet(const SetSizes& sets)
{
    const std::vector<SetSize> nonEmpty = sets.nonEmpty();
    if (!nonEmpty.empty()) {
        return nonEmpty.size() == 1 ? std::optional(nonEmpty.front()) : std::nullopt;
    }
    if (sets.newSet || sets.oldSets.empty()) {
        return sets.newSet;
    }
    return sets.oldSets.back();
}

bool isSaturated(const Bounds& bounds, const std::optional<SetSize>& set)
{
    return set && set->desired == bounds.replicas && set->stamp.replicas == bounds.replicas &&
           set->available == bounds.replicas;
}

/// The proportional change of one ReplicaSet (getReplicaSetFraction): if replicas + maxSurge goes
/// from 13 to 18, a size of 8 becomes 11.
int fairChange(const Bounds& bounds, const SetSize& set)
{
    if (bounds.replicas == 0) {
        return -set.desired;
    }
    const std::int64_t former = set.stamp.ceiling;
    const std::int64_t scaled = std::int64_t{set.desired} * bounds.ceiling();
    return static_cast<int>((2 * scaled + former) / (2 * former)) - set.desired;
}

Resizes shareOut(const Bounds& bounds, std::vector<SetSize> sets)
{
    int delta = bounds.replicas > 0 ? bounds.ceiling() : 0;
    for (const SetSize& set : sets) {
        delta -= set.desired;
    }
    std::ranges::sort(sets, [&](const SetSize& left, const SetSize& right) {
        if (left.desired != right.desired) {
            return left.desired > right.desired;
        }
        return delta > 0 ? left.id > right.id : left.id < right.id;
    });

    Resizes resizes;
    int left = delta;
    for (const SetSize& set : sets) {
        const int fair = left == 0 ? 0 : fairChange(bounds, set);
        const int change = delta > 0 ? std::min(fair, left) : std::max(fair, left);
        left -= change;
        resizes.push_back(
            {set.id, set.desired + change, ProportionalShare{bounds, set.stamp.ceiling, delta}});
    }
    Resize& largest = resizes.front();
    largest.to = std::max(largest.to + left, 0);
    std::get<ProportionalShare>(largest.reason).leftover = left;
    return resizes;
}

} // namespace

bool isScalingEvent(const Bounds& bounds, const SetSizes& sets)
{
    return std::ranges::any_of(
        sets.nonEmpty(), [&](const SetSize& set) { return set.stamp.replicas != bounds.replicas; });
}

Resizes scaleSets(const Bounds& bounds, Strategy strategy, const SetSizes& sets)
{
    if (const std::optional<SetSize> lone = loneSet(sets)) {
        if (lone->desired == bounds.replicas) {
            return {};
        }
        return {{lone->id, bounds.replicas, PlainResize::FollowsReplicas}};
    }
    Resizes resizes;
    if (isSaturated(bounds, sets.newSet)) {
        for (const SetSize& set : sets.oldSets) {
            if (set.desired > 0) {
                resizes.push_back({set.id, 0, PlainResize::NewIsFull});
            }
        }
    } else if (strategy == Strategy::RollingUpdate && !sets.nonEmpty().empty()) {
        resizes = shareOut(bounds, sets.nonEmpty());
    }
    return resizes;
}

} // namespace rollscope::kubernetes
