#include "model/kubernetes/scheduler/preemption.h"

#include "model/kubernetes/cluster/disruption.h"
#include "model/kubernetes/scheduler/framework.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <tuple>

namespace rollscope::kubernetes {

namespace {

/// Whether deleting Pods can never help (UnschedulableAndUnresolvable).
bool isUnresolvable(const std::optional<FilterFailure>& failure)
{
    return failure && !std::holds_alternative<InsufficientResources>(*failure) &&
           !std::holds_alternative<HostPortTaken>(*failure) &&
           !std::holds_alternative<ClaimInUse>(*failure) &&
           !std::holds_alternative<TooSkewed>(*failure) &&
           !std::holds_alternative<AntiAffinityConflict>(*failure);
}

/// Lower for the more important Pod (MoreImportantPod). Pods that were bound in one instant
/// started in the order of their creation.
auto importanceOf(const Pod& pod)
{
    return std::tuple(-std::int64_t{pod.priority()}, pod.bound, pod.id);
}

/// One number for each PreemptionRule. The lowest is chosen.
std::array<std::int64_t, 5> rankOf(const Frame& frame, const PreemptionCandidate& candidate)
{
    const Pod& first = frame.pods[candidate.victims.front()];
    std::int64_t sum = 0;
    for (const PodId victim : candidate.victims) {
        sum += frame.pods[victim].priority() + (std::int64_t{1} << 31);
    }
    return {candidate.brokenBudgets, first.priority(), sum, -first.bound.count(),
            -static_cast<std::int64_t>(indexOf(first.id))};
}

class VictimFinder {
public:
    VictimFinder(const Frame& frame, const Pod& pod, FilterChain& filters)
        : m_frame(frame), m_pod(pod), m_filters(filters)
    {
    }

    /// Mirrors SelectVictimsOnNode: takes all away, and puts each back if the Pod still fits.
    PreemptionCandidate victimsOn(const NodeState& node)
    {
        const auto isLower = [&](const Pod& other) {
            return other.priority() < m_pod.priority() && !isStaticPod(m_frame, other);
        };
        const auto importance = [&](PodId id) { return importanceOf(m_frame.pods[id]); };
        std::vector<PodId> lower;
        std::ranges::copy_if(node.pods, std::back_inserter(lower),
                             [&](PodId id) { return isLower(m_frame.pods[id]); });
        PreemptionCandidate candidate{node.id};
        workUnits += 1 + node.pods.size();
        if (lower.empty() || isUnresolvable(m_filters.filterFailure(node.id))) {
            return candidate;
        }
        if (NodeInfo left(m_frame, node.id, isLower); m_filters.fits(left, m_pod)) {
            workUnits += 20 * lower.size();
            std::ranges::sort(lower, {}, importance);
            const std::size_t guarded = moveGuardedFirst(lower);
            for (std::size_t index = 0; index < lower.size(); ++index) {
                const Pod& other = m_frame.pods[lower[index]];
                NodeInfo withIt = left;
                withIt.add(*other.podTemplate, other.id, 1, other.isActive());
                if (m_filters.fits(withIt, m_pod)) {
                    left.add(*other.podTemplate, other.id, 1, other.isActive());
                } else {
                    candidate.victims.push_back(other.id);
                    candidate.brokenBudgets += index < guarded ? 1 : 0;
                }
            }
        }
        m_filters.observe(NodeInfo(m_frame, node.id));
        std::ranges::sort(candidate.victims, {}, importance);
        return candidate;
    }

    std::size_t workUnits = 0;

private:
    /// Counts the Pods that a budget would not let go after those before them, and moves them to
    /// the front (filterPodsWithPDBViolation). A budget with an empty selector guards no Pod here.
    std::size_t moveGuardedFirst(std::vector<PodId>& pods)
    {
        std::map<const DisruptionBudget*, int> used;
        std::vector<PodId> guarded;
        std::vector<PodId> others;
        for (const PodId id : pods) {
            bool breaks = false;
            for (const DisruptionBudget* budget : disruptionBudgetsOf(m_frame, m_frame.pods[id])) {
                breaks |=
                    !budget->selector->requirements.empty() && ++used[budget] > allowedBy(*budget);
            }
            (breaks ? guarded : others).push_back(id);
        }
        std::ranges::copy(others, std::ranges::copy(guarded, pods.begin()).out);
        return guarded.size();
    }

    int allowedBy(const DisruptionBudget& budget)
    {
        const auto [entry, isNew] = m_allowed.try_emplace(&budget);
        if (isNew) {
            entry->second = disruptionStatus(m_frame, budget).allowed();
            workUnits += m_frame.pods.size();
        }
        return entry->second;
    }

    const Frame& m_frame;
    const Pod& m_pod;
    FilterChain& m_filters;
    std::map<const DisruptionBudget*, int> m_allowed;
};

} // namespace

bool outranksSomePod(const Frame& frame, const Pod& pod)
{
    return pod.podTemplate->priority.preempts && pod.podTemplate->placement.nodeName.empty() &&
           std::ranges::any_of(frame.chargedPods, [&](const auto& entry) {
               return entry.first->priority.value < pod.priority();
           });
}

bool awaitsVictims(const Frame& frame, const Pod& pod, const FilterChain& filters)
{
    const auto isVictim = [&](PodId id) {
        return frame.pods[id].isPreempted && frame.pods[id].priority() < pod.priority();
    };
    return pod.nominatedNode &&
           std::ranges::any_of(frame.nodes[*pod.nominatedNode].pods, isVictim) &&
           !isUnresolvable(filters.filterFailure(*pod.nominatedNode));
}

PreemptionPlan planPreemption(const Frame& frame, const Pod& pod, FilterChain& filters)
{
    PreemptionPlan plan;
    if (!outranksSomePod(frame, pod)) {
        return plan;
    }
    // Mirrors calculateNumCandidates. Kubernetes starts at a random node, and this at the first.
    const std::size_t enough = std::max<std::size_t>(100, frame.nodes.size() / 10);
    VictimFinder finder(frame, pod, filters);
    bool keepsBudgets = false;
    for (const NodeState& node : frame.nodes) {
        if (PreemptionCandidate candidate = finder.victimsOn(node); !candidate.victims.empty()) {
            keepsBudgets |= candidate.brokenBudgets == 0;
            plan.candidates.push_back(std::move(candidate));
        }
        if (keepsBudgets && plan.candidates.size() >= enough) {
            break;
        }
    }
    plan.workUnits = finder.workUnits;
    const auto rank = [&](const PreemptionCandidate& each) { return rankOf(frame, each); };
    std::ranges::sort(plan.candidates, {}, rank);
    if (plan.candidates.size() > 1) {
        const auto best = rank(plan.candidates[0]);
        const auto second = rank(plan.candidates[1]);
        const auto rule = std::ranges::mismatch(best, second).in1 - best.begin();
        // The order of creation says which started later only of Pods that have no controller.
        const bool isFileOrder = rule == 4 && !frame.pods[plan.candidates[0].victims.front()].owner;
        plan.rule = rule < 4      ? static_cast<PreemptionRule>(rule)
                    : isFileOrder ? PreemptionRule::LatestStart
                                  : PreemptionRule::Tie;
    }
    return plan;
}

} // namespace rollscope::kubernetes
