#include "model/kubernetes/controllers/deletion_order.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <functional>

namespace rollscope::kubernetes {

namespace {

struct Candidate {
    const Pod* pod = nullptr;
    int podsOnNode = 0; ///< the Deployment's active Pods on its node
};

struct PodComparison {
    bool goesFirst = false;
    DeleteReason reason = DeleteReason::Tie;
};

/// Kubernetes compares ages by their power of two, in nanoseconds (logarithmicRankDiff).
bool haveSimilarAge(Time left, Time right, Time now)
{
    const auto magnitude = [&](Time time) {
        return std::bit_width(
            static_cast<std::uint64_t>(std::chrono::nanoseconds(now - time).count()));
    };
    return magnitude(left) == magnitude(right);
}

PodComparison compare(const Candidate& leftCandidate, const Candidate& rightCandidate, Time now)
{
    const Pod& left = *leftCandidate.pod;
    const Pod& right = *rightCandidate.pod;
    const PodComparison tieBreak{std::tie(left.bound, left.id) > std::tie(right.bound, right.id)};
    const auto byAge = [&](Time leftTime, Time rightTime, DeleteReason reason) {
        return haveSimilarAge(leftTime, rightTime, now)
                   ? tieBreak
                   : PodComparison{leftTime > rightTime, reason};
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
    if (left.deletionCost() != right.deletionCost()) {
        return {left.deletionCost() < right.deletionCost(), DeleteReason::LowerCost};
    }
    if (leftCandidate.podsOnNode != rightCandidate.podsOnNode) {
        return {leftCandidate.podsOnNode > rightCandidate.podsOnNode, DeleteReason::CrowdedNode};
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
/// Among Ready Pods of equal cost that number comes first, so other nodes' Pods need no ranking.
std::vector<NodeId> fullestNodes(const std::vector<int>& own, const std::vector<int>& podsPerNode,
                                 int count)
{
    std::vector<int> ownPodsByCount(std::ranges::max(podsPerNode) + 1);
    for (std::size_t node = 0; node < own.size(); ++node) {
        ownPodsByCount[podsPerNode[node]] += own[node];
    }
    auto least = std::ssize(ownPodsByCount);
    for (int found = 0; found < count && least > 0;) {
        found += ownPodsByCount[--least];
    }
    std::vector<NodeId> nodes;
    for (std::size_t node = 0; node < own.size(); ++node) {
        if (own[node] > 0 && podsPerNode[node] >= least) {
            nodes.push_back(static_cast<NodeId>(node));
        }
    }
    return nodes;
}

struct Shortlist {
    std::vector<Candidate> candidates; ///< oldest first
    std::size_t workUnits = 0;
};

/// The active Pods that could be among the first `count` to be deleted.
Shortlist shortlistOf(const Frame& frame, const Revision& replicaSet, PodsPerNode& counter,
                      int count)
{
    const std::vector<int> podsPerNode = counter.countDeployment(frame, replicaSet.owner);
    Shortlist list{.workUnits = podsPerNode.size()};
    const auto consider = [&](const auto& pods) {
        list.workUnits += pods.size();
        for (const PodId id : pods) {
            if (const Pod& pod = frame.pods[id]; pod.owner == replicaSet.id && pod.isActive()) {
                list.candidates.push_back({&pod, pod.node ? podsPerNode[indexOf(*pod.node)] : 0});
            }
        }
    };
    if (replicaSet.counts.ready != replicaSet.counts.active() ||
        counter.hasEditedPod(replicaSet.id)) {
        consider(replicaSet.pods);
        return list;
    }
    for (const NodeId node :
         fullestNodes(counter.countReplicaSet(frame, replicaSet.id), podsPerNode, count)) {
        consider(frame.nodes[node].pods);
    }
    std::ranges::sort(list.candidates, {}, [](const Candidate& each) { return each.pod->id; });
    return list;
}

} // namespace

void PodsPerNode::follow(const Frame& frame, const Pod& pod)
{
    m_isCounted.resize(frame.pods.size());
    if (pod.edit && pod.owner) {
        m_edited.insert(*pod.owner);
    }
    const bool counts = pod.owner && pod.node && pod.isActive() && !pod.gone;
    if (counts == m_isCounted[indexOf(pod.id)]) {
        return;
    }
    m_isCounted[indexOf(pod.id)] = counts;
    if (const auto found = m_spreads.find(*pod.owner); found != m_spreads.end()) {
        add(found->second, frame, *pod.node, counts ? 1 : -1);
        if (found->second.total == 0) {
            m_spreads.erase(found);
        }
    }
}

void PodsPerNode::add(Spread& spread, const Frame& frame, NodeId node, int pods)
{
    spread.byNode.resize(frame.nodes.size());
    spread.byNode[indexOf(node)] += pods;
    spread.total += pods;
}

const std::vector<int>& PodsPerNode::countReplicaSet(const Frame& frame, RevisionId replicaSet)
{
    if (!m_spreads.contains(replicaSet)) {
        for (const PodId pod : frame.revisions[replicaSet].pods) {
            if (m_isCounted[indexOf(pod)]) {
                add(m_spreads[replicaSet], frame, *frame.pods[pod].node, 1);
            }
        }
    }
    static const std::vector<int> none;
    const auto found = m_spreads.find(replicaSet);
    return found == m_spreads.end() ? none : found->second.byNode;
}

std::vector<int> PodsPerNode::countDeployment(const Frame& frame, WorkloadId deployment)
{
    std::vector<int> podsPerNode(frame.nodes.size());
    for (const RevisionId replicaSet : frame.workloads[deployment].revisions) {
        const std::vector<int>& own = countReplicaSet(frame, replicaSet);
        std::transform(own.begin(), own.end(), podsPerNode.begin(), podsPerNode.begin(),
                       std::plus());
    }
    return podsPerNode;
}

DeletionChoice choosePodsToDelete(const Frame& frame, const Revision& replicaSet,
                                  PodsPerNode& podsPerNode, int count)
{
    // Rank one extra Pod: each reason comes from a comparison with the first Pod that is kept.
    Shortlist list = shortlistOf(frame, replicaSet, podsPerNode, count + 1);
    std::vector<Candidate>& candidates = list.candidates;
    assert(count <= std::ssize(candidates));
    const auto firstKept = candidates.begin() + count;
    const bool keepsAny = firstKept != candidates.end();
    // Tie-breaking makes the order intransitive. A heap tolerates that; std::sort may not.
    std::partial_sort(candidates.begin(), firstKept + (keepsAny ? 1 : 0), candidates.end(),
                      [&](const Candidate& left, const Candidate& right) {
                          return compare(left, right, frame.now).goesFirst;
                      });
    std::vector<PodToDelete> victims;
    for (auto victim = candidates.begin(); victim != firstKept; ++victim) {
        victims.push_back({victim->pod->id, keepsAny
                                                ? compare(*victim, *firstKept, frame.now).reason
                                                : DeleteReason::NoneKept});
    }
    return {std::move(victims), list.workUnits};
}

} // namespace rollscope::kubernetes
