#include "model/kubernetes/cluster/disruption.h"

#include <algorithm>
#include <map>
#include <set>

namespace rollscope::kubernetes {
namespace {

bool covers(const DisruptionBudget& budget, const Pod& pod)
{
    return !pod.gone && budget.selector &&
           budget.meta.namespaceName == pod.podTemplate->namespaceName &&
           budget.selector->matches(pod.podTemplate->labels);
}

/// Mirrors getExpectedScale. A Pod with no controller adds nothing, and one whose controller has no
/// replica count makes the total unknown. A controller that is not simulated is taken to want the
/// Pods that it has.
int expectedScale(const Frame& frame, const std::vector<const Pod*>& pods)
{
    int scale = 0;
    std::set<WorkloadId> owners;
    for (const Pod* pod : pods) {
        if (const Revision* revision = frame.ownerOf(*pod);
            revision != nullptr && frame.workloads[revision->owner].object->isScalable()) {
            if (owners.insert(revision->owner).second) {
                scale += frame.workloads[revision->owner].desired();
            }
            continue;
        }
        const std::string kind = controllerKind(frame, *pod);
        if (kind == "DaemonSet" || kind == "Job" || kind == "Node") {
            return 0;
        }
        scale += kind.empty() ? 0 : 1;
    }
    return scale;
}

bool allowsEviction(const DisruptionBudget& budget, const DisruptionStatus& status, const Pod& pod)
{
    const bool isMet = status.required > 0 && status.healthy >= status.required;
    return status.allowed() > 0 || (!pod.ready && (budget.alwaysAllowsUnready || isMet));
}

} // namespace

/// Mirrors getExpectedPodCount.
DisruptionStatus disruptionStatus(const Frame& frame, const DisruptionBudget& budget)
{
    DisruptionStatus status;
    std::vector<const Pod*> pods;
    for (const Pod& pod : frame.pods) {
        if (covers(budget, pod)) {
            pods.push_back(&pod);
            status.healthy += pod.stage() == PodStage::Ready ? 1 : 0;
        }
    }
    if (budget.maxUnavailable) {
        status.expected = expectedScale(frame, pods);
        status.required =
            std::max(status.expected - budget.maxUnavailable->roundedUp(status.expected), 0);
    } else if (budget.minAvailable) {
        status.expected = budget.minAvailable->isPercent ? expectedScale(frame, pods)
                                                         : static_cast<int>(pods.size());
        status.required = budget.minAvailable->roundedUp(status.expected);
    }
    return status;
}

std::vector<const DisruptionBudget*> disruptionBudgetsOf(const Frame& frame, const Pod& pod)
{
    std::vector<const DisruptionBudget*> budgets = frame.all<DisruptionBudget>();
    std::erase_if(budgets, [&](const DisruptionBudget* budget) { return !covers(*budget, pod); });
    return budgets;
}

std::string controllerKind(const Frame& frame, const Pod& pod)
{
    if (pod.owner) {
        return std::string(frame.workloads[frame.ownerOf(pod)->owner].object->podOwnerKind());
    }
    const auto* object = frame.find<BarePod>(pod.name, pod.podTemplate->namespaceName);
    return object != nullptr ? object->ownerKind : std::string();
}

bool isStaticPod(const Frame& frame, const Pod& pod)
{
    return controllerKind(frame, pod) == "Node";
}

bool isSkippedByDrain(const Frame& frame, const Pod& pod)
{
    return isStaticPod(frame, pod) || controllerKind(frame, pod) == "DaemonSet";
}

std::vector<Eviction> planEvictions(const Frame& frame, NodeId node)
{
    std::map<const DisruptionBudget*, DisruptionStatus> statuses;
    std::vector<Eviction> plan;
    for (const PodId id : frame.nodes[node].pods) {
        const Pod& pod = frame.pods[id];
        if (pod.deleted || isSkippedByDrain(frame, pod)) {
            continue;
        }
        Eviction& eviction = plan.emplace_back(Eviction{id});
        const std::vector<const DisruptionBudget*> budgets = disruptionBudgetsOf(frame, pod);
        if (budgets.empty() || !pod.hasRun()) {
            continue;
        }
        const DisruptionBudget& budget = *budgets.front();
        const auto [entry, isNew] = statuses.try_emplace(&budget);
        DisruptionStatus& status = entry->second;
        if (isNew) {
            status = disruptionStatus(frame, budget);
        }
        eviction.status = status;
        eviction.hasSeveralBudgets = budgets.size() > 1;
        if (eviction.hasSeveralBudgets || !allowsEviction(budget, status, pod)) {
            eviction.refusedBy = &budget;
        } else if (pod.ready) {
            --status.healthy;
        }
    }
    return plan;
}

} // namespace rollscope::kubernetes
