#include "model/explanation/wording/admission_advice.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/disruption.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

Field budgetField(const DisruptionBudget& budget, const std::string& key)
{
    const Value& spec = budget.tree["spec"];
    return {"spec." + key, (spec[key].isSet() ? spec[key] : spec).place()};
}

std::string boundOfBudget(const DisruptionBudget& budget)
{
    return budget.maxUnavailable ? "maxUnavailable" : "minAvailable";
}

} // namespace

Advice adviceOnQuota(const FindingContext& context)
{
    if (!context.finding.revision) {
        const Workload& workload = context.frame.workloads[*context.finding.workload];
        return adviceOnReplicaSetQuota(context.frame, workload.object->meta,
                                       *workload.revisionRefusal());
    }
    const Revision& revision = context.frame.revisions[*context.finding.revision];
    const CreationRefusal& refusal = *revision.refusal;
    if (!refusal.violations.empty()) {
        Advice advice = adviceOnLimitRange(context.frame, *revision.podTemplate, refusal);
        advice.headline =
            context.headline("is refused by a LimitRange", "are refused by a LimitRange");
        return advice;
    }
    const std::string headline =
        context.headline("is refused by a quota", "are refused by a quota");
    if (refusal.exceeded.empty()) {
        return {headline,
                fmt::format("The quota {} refuses a container that omits a resource it tracks: "
                            "“must specify {}”.",
                            refusal.quota, refusal.unspecified.front()),
                "Give every container, init containers too, each request and limit that the quota "
                "tracks, or add a LimitRange with defaults.",
                containerField(context.podTemplate().mainContainer(), "resources")};
    }
    const CreationRefusal::Excess& excess = refusal.exceeded.front();
    const auto quantity = [&](Amount amount) { return quantityText(excess.resource, amount); };
    Advice advice{headline,
                  fmt::format("The quota {} limits {} to {}, and {} + {} is over that. A refused "
                              "Pod is never created, so only its {} reports it.",
                              refusal.quota, excess.key, quantity(excess.hard),
                              quantity(excess.used), quantity(excess.requested),
                              context.workload()->podOwnerKind())};
    const std::string raise =
        fmt::format("raise the quota's {} to {}", excess.key,
                    quantity(excess.used + excess.requested * context.finding.missing));
    if (context.frame.workloads[*context.finding.workload].counts.terminating > 0) {
        advice.why += " Terminating Pods count until they exit.";
        advice.fix = fmt::format("Wait for them to exit, or {}.", raise);
    } else if (context.replacesOldPods()) {
        advice.fix = fmt::format("{}, or {}.", context.maxUnavailableFix(), raise);
    } else {
        advice.fix = sentenceCase(raise) +
                     (context.workload()->isScalable() ? ", or run fewer replicas." : ".");
    }
    if (const auto* quota =
            context.frame.find<ResourceQuota>(refusal.quota, context.podTemplate().namespaceName)) {
        advice.field =
            Field{"spec.hard." + excess.key, quota->tree.at({"spec", "hard", excess.key}).place()};
    }
    return advice;
}

Advice adviceOnReplicaSetQuota(const Frame& frame, const Metadata& workload,
                               const CreationRefusal& refusal)
{
    const CreationRefusal::Excess& excess = refusal.exceeded.front();
    const auto* quota = frame.find<ResourceQuota>(refusal.quota, workload.namespaceName);
    return {
        fmt::format("The quota {} refuses the new ReplicaSet of {}", refusal.quota, workload.name),
        fmt::format("It limits {} to {}, and {} {}, empty ones included. The Deployment "
                    "reports ReplicaSetCreateError, and no deadline runs.",
                    excess.key, excess.hard, excess.used, agree(excess.used, "exists", "exist")),
        fmt::format("Raise the quota's {} to {} or more. Each Deployment needs "
                    "revisionHistoryLimit + 2 during a rollout.",
                    excess.key, excess.used + 1),
        Field{"spec.hard." + excess.key, quota->tree.at({"spec", "hard", excess.key}).place()}};
}

Advice adviceOnLimitRange(const Frame& frame, const PodTemplate& podTemplate,
                          const CreationRefusal& refusal)
{
    if (refusal.isInvalid) {
        return {"",
                fmt::format("The LimitRange {} adds defaults that make the Pod invalid: “{}”.",
                            refusal.limitRange, refusal.violations.front()),
                "Set both the request and the limit in each container, or change the LimitRange's "
                "defaults.",
                containerField(podTemplate.mainContainer(), "resources")};
    }
    const auto* range = frame.find<LimitRange>(refusal.limitRange, podTemplate.namespaceName);
    return {"",
            fmt::format("The LimitRange {} does not allow such a Pod: “{}”.", refusal.limitRange,
                        refusal.violations.front()),
            "Bring the requests and limits within the LimitRange, or widen it.",
            Field{"spec.limits", range->tree.at({"spec", "limits"}).place()}};
}

std::string kubeletRejectionText(const Pod& pod)
{
    return fmt::format("nodeName bypasses the scheduler, and the kubelet on {} rejects the Pod "
                       "with {}. {}",
                       pod.podTemplate->placement.nodeName, pod.unschedulable->rejection,
                       pod.owner ? "A real controller keeps creating Pods that fail in the same "
                                   "way; here one Pending Pod represents them."
                                 : "It has failed, and is not tried again.");
}

Advice adviceOnDisruptionBudget(const FindingContext& context)
{
    const Pod& pod = context.pod();
    const std::string& name = *pod.evictionBlocker;
    const auto& budget =
        *context.frame.find<DisruptionBudget>(name, context.podTemplate().namespaceName);
    const std::string headline = context.headline("cannot be evicted", "cannot be evicted");
    if (std::optional<Advice> problem =
            adviceOnDisruptionBudgetProblem(context.frame, pod, budget)) {
        problem->headline = headline;
        return *problem;
    }
    const NodeState& node = context.frame.nodes[*pod.node];
    if (!node.draining) {
        return {headline, fmt::format("The drain of {} has ended with an error.", node.name()),
                "Drain it again: kubectl drain " + node.name()};
    }
    const DisruptionStatus status = disruptionStatus(context.frame, budget);
    const auto isCrashing = [&](const Pod& other) {
        return other.isActive() && isFailing(context.frame, other) &&
               std::ranges::count(disruptionBudgetsOf(context.frame, other), &budget) > 0;
    };
    const bool waitingHelps = std::ranges::none_of(context.frame.pods, isCrashing);
    return {headline,
            fmt::format("The budget {} requires {} and {} {} Ready, so the drain of {} waits.",
                        name, counted(status.required, "Ready Pod"),
                        status.healthy == 0 ? "none" : numberWord(status.healthy),
                        agree(status.healthy, "is", "are"), node.name()),
            status.required < status.expected
                ? (waitingHelps ? "Wait: the drain continues when another Pod is Ready."
                                : "Fix the budget's failing Pods, or add replicas. AlwaysAllow "
                                  "lets a drain evict those, but not a Ready one.")
                : fmt::format("This budget allows no disruption even with every Pod Ready: {} its "
                              "{}.",
                              budget.maxUnavailable ? "raise" : "lower", boundOfBudget(budget)),
            budgetField(budget, boundOfBudget(budget))};
}

std::optional<Advice> adviceOnDisruptionBudgetProblem(const Frame& frame, const Pod& pod,
                                                      const DisruptionBudget& budget)
{
    const std::string& name = budget.meta.name;
    if (const auto budgets = disruptionBudgetsOf(frame, pod); budgets.size() > 1) {
        return Advice{"",
                      fmt::format("The budgets {} and {} both select it. The API server evicts no "
                                  "Pod that has more than one, so the drain fails.",
                                  budgets[0]->meta.name, budgets[1]->meta.name),
                      "Change the selectors so that each Pod has one budget, and drain again.",
                      budgetField(*budgets[1], "selector")};
    }
    if (!budget.minAvailable && !budget.maxUnavailable) {
        return Advice{"",
                      fmt::format("The budget {} has neither minAvailable nor maxUnavailable, so "
                                  "it allows no disruption.",
                                  name),
                      "Give it one of the two.", budgetField(budget, "maxUnavailable")};
    }
    const DisruptionStatus status = disruptionStatus(frame, budget);
    if (status.expected == 0) {
        return Advice{"",
                      fmt::format("The budget {} needs a replica count, but its Pods have no "
                                  "controller with one. So it allows no disruption.",
                                  name),
                      "Use minAvailable with a whole number.",
                      budgetField(budget, boundOfBudget(budget))};
    }
    if (!pod.ready) {
        return Advice{
            "",
            fmt::format(
                "A Pod that is not Ready can be evicted only if its budget requires some Ready "
                "Pods and has them, or allows a disruption. The budget {} requires {} and has {}.",
                name, status.required, status.healthy),
            "Set the budget's unhealthyPodEvictionPolicy to AlwaysAllow, or fix the Pod.",
            budgetField(budget, "unhealthyPodEvictionPolicy")};
    }
    return std::nullopt;
}

} // namespace rollscope::explanation
