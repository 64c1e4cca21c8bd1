#include "model/cluster/disruption.h"

#include <algorithm>
#include <map>
#include <set>

namespace rollscope {
namespace {

bool covers(const DisruptionBudget& budget, const Pod& pod)
{
    return !pod.gone && budget.selector &&
           budget.meta.namespaceName == pod.podTemplate->namespaceName &&
           budget.selector->matches(pod.podTemplate->labels);
}

} // namespace

BudgetStatus budgetStatus(const Frame& frame, const DisruptionBudget& budget)
{
    BudgetStatus status;
    std::set<DeploymentId> owners;
    for (const Pod& pod : frame.pods) {
        if (!covers(budget, pod)) {
            continue;
        }
        status.healthy += pod.stage() == PodStage::Ready ? 1 : 0;
        if (const ReplicaSet* replicaSet = frame.ownerOf(pod)) {
            owners.insert(replicaSet->owner);
        } else {
            ++status.expected;
        }
    }
    for (const DeploymentId owner : owners) {
        status.expected += frame.deployments[owner].object->replicas;
    }
    if (budget.maxUnavailable) {
        status.required =
            std::max(status.expected - budget.maxUnavailable->roundedUp(status.expected), 0);
    } else if (budget.minAvailable) {
        status.required = budget.minAvailable->roundedUp(status.expected);
    }
    return status;
}

std::string controllerKind(const Frame& frame, const Pod& pod)
{
    if (pod.owner) {
        return "ReplicaSet";
    }
    const auto* object = frame.find<BarePod>(pod.name, pod.podTemplate->namespaceName);
    return object != nullptr ? object->ownerKind : std::string();
}

std::vector<Eviction> planEvictions(const Frame& frame, NodeId node)
{
    std::vector<std::pair<const DisruptionBudget*, BudgetStatus>> budgets;
    for (const DisruptionBudget* budget : frame.all<DisruptionBudget>()) {
        budgets.emplace_back(budget, budgetStatus(frame, *budget));
    }
    std::vector<Eviction> plan;
    for (const PodId id : frame.nodes[node].pods) {
        const Pod& pod = frame.pods[id];
        if (pod.deleted || controllerKind(frame, pod) == "DaemonSet") {
            continue;
        }
        Eviction& eviction = plan.emplace_back(Eviction{id});
        const auto guarding = std::ranges::find_if(
            budgets, [&](const auto& entry) { return covers(*entry.first, pod); });
        if (guarding == budgets.end() || !pod.hasRun()) {
            continue;
        }
        BudgetStatus& status = guarding->second;
        eviction.status = status;
        if (pod.ready ? status.allowed() == 0 : status.healthy < status.required) {
            eviction.refusedBy = guarding->first;
        } else if (pod.ready) {
            --status.healthy;
        }
    }
    return plan;
}

} // namespace rollscope
