#include "model/kubernetes/controllers/deletion_order.h"

#include <algorithm>
#include <bit>

namespace rollscope::kubernetes {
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

/// The nodes with the most Pods of the Deployment, enough to hold `count` of this ReplicaSet's.
/// Among Ready Pods that number is the first criterion, so Pods on other nodes need not be ranked.
std::vector<NodeId> fullestNodes(const std::vector<int>& own, const std::vector<int>& crowds,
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
    std::vector<NodeId> nodes;
    for (std::size_t node = 0; node < own.size(); ++node) {
        if (own[node] > 0 && crowds[node] >= least) {
            nodes.push_back(static_cast<NodeId>(node));
        }
    }
    return nodes;
}

struct Shortlist {
    std::vector<Candidate> candidates; ///< oldest first
    std::size_t looks = 0;
};

/// The active Pods that could be among the first `count` to be deleted.
Shortlist shortlistOf(const Frame& frame, const ReplicaSet& replicaSet, const PodCensus& census,
                      int count)
{
    const std::vector<int> crowds = census.of(frame, replicaSet.owner);
    Shortlist list{.looks = crowds.size()};
    const auto lookAt = [&](const auto& pods) {
        list.looks += pods.size();
        for (const PodId id : pods) {
            if (const Pod& pod = frame.pods[id]; pod.owner == replicaSet.id && pod.isActive()) {
                list.candidates.push_back({&pod, pod.node ? crowds[indexOf(*pod.node)] : 0});
            }
        }
    };
    if (replicaSet.counts.ready != replicaSet.counts.active()) {
        lookAt(replicaSet.pods);
        return list;
    }
    for (const NodeId node : fullestNodes(census.of(replicaSet.id), crowds, count)) {
        lookAt(frame.nodes[node].pods);
    }
    std::ranges::sort(list.candidates, {}, [](const Candidate& each) { return each.pod->id; });
    return list;
}

} // namespace

VictimChoice chooseVictims(const Frame& frame, const ReplicaSet& replicaSet,
                           const PodCensus& census, int count)
{
    // Rank one extra Pod: each reason comes from a comparison with the first Pod that is kept.
    Shortlist list = shortlistOf(frame, replicaSet, census, count + 1);
    std::vector<Candidate>& candidates = list.candidates;
    const auto firstKept = candidates.begin() + count;
    const bool keepsAny = firstKept != candidates.end();
    // Tie-breaking makes the order intransitive. A heap tolerates that; std::sort may not.
    std::partial_sort(candidates.begin(), firstKept + (keepsAny ? 1 : 0), candidates.end(),
                      [&](const Candidate& left, const Candidate& right) {
                          return rule(left, right, frame.now).goesFirst;
                      });
    std::vector<Victim> victims;
    for (auto victim = candidates.begin(); victim != firstKept; ++victim) {
        victims.push_back({victim->pod->id, keepsAny ? rule(*victim, *firstKept, frame.now).reason
                                                     : DeleteReason::NoneKept});
    }
    return {std::move(victims), list.looks};
}

} // namespace rollscope::kubernetes
