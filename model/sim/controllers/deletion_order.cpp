#include "model/sim/controllers/deletion_order.h"

#include <algorithm>
#include <bit>
#include <iterator>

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

/// Among Ready Pods the crowd decides first, so only the fullest nodes can lose any. This gives
/// at least `count` of them, oldest first, which spares each round of a rollout a look at all.
std::vector<PodId> podsOnFullestNodes(const Frame& frame, const ReplicaSet& replicaSet,
                                      const std::vector<int>& own, const std::vector<int>& crowds,
                                      int count)
{
    std::vector<int> podsByCrowd(std::ranges::max(crowds) + 1);
    for (std::size_t node = 0; node < own.size(); ++node) {
        podsByCrowd[crowds[node]] += own[node];
    }
    auto least = std::ssize(podsByCrowd);
    for (int found = 0; found < count && least > 0;) {
        found += podsByCrowd[--least];
    }
    std::vector<PodId> pods;
    for (std::size_t node = 0; node < own.size(); ++node) {
        if (own[node] > 0 && crowds[node] >= least) {
            std::ranges::copy_if(frame.nodes[static_cast<NodeId>(node)].pods,
                                 std::back_inserter(pods),
                                 [&](PodId id) { return frame.pods[id].owner == replicaSet.id; });
        }
    }
    std::ranges::sort(pods);
    return pods;
}

/// Those of the active Pods that can be among the first `count` to go.
std::vector<Candidate> candidatesOf(const Frame& frame, const ReplicaSet& replicaSet,
                                    const PodCensus& census, int count)
{
    const std::vector<int> crowds = census.of(frame, replicaSet.owner);
    const bool areAllReady = replicaSet.counts.ready == replicaSet.counts.active();
    std::vector<Candidate> candidates;
    for (const PodId id : areAllReady ? podsOnFullestNodes(frame, replicaSet,
                                                           census.of(replicaSet.id), crowds, count)
                                      : replicaSet.pods) {
        if (const Pod& pod = frame.pods[id]; pod.isActive()) {
            candidates.push_back({&pod, pod.node ? crowds[indexOf(*pod.node)] : 0});
        }
    }
    return candidates;
}

} // namespace

std::vector<Victim> chooseVictims(const Frame& frame, const ReplicaSet& replicaSet,
                                  const PodCensus& census, int count)
{
    // One more than go, since the first that stays gives the reason.
    std::vector<Candidate> candidates = candidatesOf(frame, replicaSet, census, count + 1);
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
