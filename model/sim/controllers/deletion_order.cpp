#include "model/sim/controllers/deletion_order.h"

#include <algorithm>
#include <bit>

namespace rollscope {
namespace {

struct Candidate {
    const Pod* pod = nullptr;
    int crowd = 0; ///< the Deployment's active Pods on its node
};

struct Ruling {
    bool goesFirst = false;
    DeleteReason reason = DeleteReason::Lot;
};

/// Kubernetes compares ages by their power of two, in nanoseconds (logarithmicRankDiff).
bool areAlikeInAge(Time left, Time right, Time now)
{
    const auto magnitude = [&](Time time) {
        return std::bit_width(
            static_cast<std::uint64_t>(std::chrono::nanoseconds(now - time).count()));
    };
    return magnitude(left) == magnitude(right);
}

Ruling rule(const Candidate& leftCandidate, const Candidate& rightCandidate, Time now)
{
    const Pod& left = *leftCandidate.pod;
    const Pod& right = *rightCandidate.pod;
    const Ruling lot{std::tie(left.bound, left.id) > std::tie(right.bound, right.id)};
    const auto byAge = [&](Time leftTime, Time rightTime, DeleteReason reason) {
        return areAlikeInAge(leftTime, rightTime, now) ? lot : Ruling{leftTime > rightTime, reason};
    };
    if (left.node.has_value() != right.node.has_value()) {
        return {!left.node, DeleteReason::Unbound};
    }
    if (!(left.ready && right.ready) && left.hasRun() != right.hasRun()) {
        return {!left.hasRun(), DeleteReason::NotRunning};
    }
    if (left.ready != right.ready) {
        return {!left.ready, DeleteReason::NotReady};
    }
    if (leftCandidate.crowd != rightCandidate.crowd) {
        return {leftCandidate.crowd > rightCandidate.crowd, DeleteReason::CrowdedNode};
    }
    if (left.ready && left.readySince != right.readySince) {
        return byAge(left.readySince, right.readySince, DeleteReason::ReadyForLessTime);
    }
    if (left.restarts() != right.restarts()) {
        return {left.restarts() > right.restarts(), DeleteReason::MoreRestarts};
    }
    return byAge(left.created, right.created, DeleteReason::Newer);
}

std::vector<Candidate> candidatesOf(const Frame& frame, const ReplicaSet& replicaSet)
{
    std::vector<int> crowds(frame.nodes.size());
    for (const ReplicaSetId sibling : frame.deployments[replicaSet.owner].replicaSets) {
        for (const PodId id : frame.replicaSets[sibling].pods) {
            if (const Pod& pod = frame.pods[id]; pod.node && pod.isActive()) {
                ++crowds[indexOf(*pod.node)];
            }
        }
    }
    std::vector<Candidate> candidates;
    for (const PodId id : replicaSet.pods) {
        if (const Pod& pod = frame.pods[id]; pod.isActive()) {
            candidates.push_back({&pod, pod.node ? crowds[indexOf(*pod.node)] : 0});
        }
    }
    return candidates;
}

} // namespace

std::vector<Victim> chooseVictims(const Frame& frame, const ReplicaSet& replicaSet, int count)
{
    std::vector<Candidate> candidates = candidatesOf(frame, replicaSet);
    const auto firstKept = candidates.begin() + count;
    const bool keepsAny = firstKept != candidates.end();
    // Lots make the order intransitive, which a heap bears and std::sort need not.
    std::partial_sort(candidates.begin(), firstKept + (keepsAny ? 1 : 0), candidates.end(),
                      [&](const Candidate& left, const Candidate& right) {
                          return rule(left, right, frame.now).goesFirst;
                      });
    std::vector<Victim> victims;
    for (auto victim = candidates.begin(); victim != firstKept; ++victim) {
        victims.push_back({victim->pod->id, keepsAny ? rule(*victim, *firstKept, frame.now).reason
                                                     : DeleteReason::NoneKept});
    }
    return victims;
}

} // namespace rollscope
