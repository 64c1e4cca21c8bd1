#include "model/explanation/wording/finding_context.h"
#include "model/explanation/wording/scheduling_words.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

/// "two v1 Pods", or the names of Pods that no Deployment owns.
std::string victimsPhrase(const Frame& frame, std::span<const PodId> victims)
{
    std::vector<std::string> names;
    for (const PodId id : victims) {
        if (frame.pods[id].owner) {
            return podsPhrase(frame, victims);
        }
        names.push_back(frame.pods[id].name);
    }
    return listed(names, 3);
}

std::string choiceOfNodeText(const Frame& frame, const PreemptionPlan& plan)
{
    const std::string& node = frame.nodes[plan.candidates.front().node].name();
    if (plan.candidates.size() == 1) {
        return frame.nodes.size() == 1 ? "" : fmt::format(" Only on {} does that make room.", node);
    }
    switch (plan.rule) {
    case PreemptionRule::Budgets:
        return fmt::format(" On {} that harms disruption budgets least.", node);
    case PreemptionRule::HighestPriority:
        return fmt::format(" The victims on {} have the lowest priority.", node);
    case PreemptionRule::PrioritySum:
        return plan.candidates[0].victims.size() < plan.candidates[1].victims.size()
                   ? fmt::format(" On {} the fewest Pods have to go.", node)
                   : fmt::format(" The victims' priorities add up to the least on {}.", node);
    case PreemptionRule::LatestStart: return fmt::format(" The victims on {} started last.", node);
    case PreemptionRule::Tie: break;
    }
    return " Several nodes are equally good.";
}

std::string consequenceText(const Frame& frame, const Pod& pod, const PreemptionCandidate& chosen)
{
    if (std::ranges::none_of(chosen.victims, [&](PodId id) { return frame.pods[id].isActive(); })) {
        return " Nothing more is deleted: the room that is coming free is kept for it.";
    }
    if (chosen.brokenBudgets > 0) {
        return " A disruption budget is broken: the scheduler keeps to one only if it can.";
    }
    const bool takesOwn = pod.owner && std::ranges::any_of(chosen.victims, [&](PodId id) {
                              return belongsTo(frame, frame.pods[id], frame.ownerOf(pod)->owner);
                          });
    return takesOwn ? " The scheduler knows nothing of maxUnavailable."
                    : " The Pod stays Pending until its victims have exited.";
}

} // namespace

std::string victimsText(const Frame& frame, const PreemptionCandidate& candidate)
{
    const int highest = frame.pods[candidate.victims.front()].priority();
    return fmt::format("{}, priority {}{}{}", victimsPhrase(frame, candidate.victims),
                       highest == frame.pods[candidate.victims.back()].priority() ? "" : "up to ",
                       highest, candidate.brokenBudgets > 0 ? ", against a budget" : "");
}

std::string priorityRemark(const Frame& before, const Attempt& attempt)
{
    const Pod& pod = before.pods[attempt.pod];
    if (attempt.awaitsVictims) {
        return fmt::format("It waits for its victims on {} to exit, and preempts no more.",
                           before.nodes[*pod.nominatedNode].name());
    }
    if (const auto kept = std::ranges::find_if(attempt.verdicts, &NodeVerdict::isReserved);
        kept != attempt.verdicts.end()) {
        return fmt::format("The room on {} is kept for a Pod that has preempted there.",
                           before.nodes[kept->node].name());
    }
    if (!pod.podTemplate->priority.preempts) {
        return "Its preemptionPolicy is Never, so it only waits.";
    }
    return outranksSomePod(before, pod) && attempt.preemption.candidates.empty()
               ? "Preempting Pods of lower priority would make room on no node."
               : "";
}

Explanation explainPreemption(const Frame& before, const Attempt& attempt)
{
    const Pod& pod = before.pods[attempt.pod];
    const PreemptionCandidate& chosen = attempt.preemption.candidates.front();
    const Pod& victim = before.pods[chosen.victims.front()];
    return {
        .actor = fmt::format("{} · preempt", actorName(Actor::Scheduler)),
        .headline = sentenceCase(fmt::format("{} preempts {} on {}", podByVersion(before, pod, "a"),
                                             victimsPhrase(before, chosen.victims),
                                             before.nodes[chosen.node].name())),
        .why = "It fits no node, so it may take the place of Pods of lower priority." +
               choiceOfNodeText(before, attempt.preemption) + consequenceText(before, pod, chosen),
        .arithmetic = {{"its priority", pod.podTemplate->priority.className,
                        std::to_string(pod.priority())},
                       {chosen.victims.size() > 1 ? "highest victim" : "victim",
                        victim.podTemplate->priority.className, std::to_string(victim.priority())}},
        .isHarm = std::ranges::any_of(chosen.victims, [&](PodId id) {
            return before.pods[id].isActive() && belongsTo(before, before.pods[id], before.focus);
        })};
}

Explanation explainPreemptionStep(const StepFacts& facts)
{
    const Pod& pod = facts.before.pods[facts.pod().id];
    const Attempt attempt = explainAttempt(facts.before, pod, NodeId{});
    if (attempt.preemption.candidates.empty()) {
        return explainNoFit(facts.before, attempt);
    }
    Explanation result = explainPreemption(facts.before, attempt);
    if (facts.pods.size() > 1) {
        std::vector<PodId> victims;
        for (const PodUnschedulable* failed : facts.all<PodUnschedulable>()) {
            if (failed->preemption) {
                victims.insert(victims.end(), failed->preemption->victims.begin(),
                               failed->preemption->victims.end());
            }
        }
        std::ranges::sort(victims);
        victims.erase(std::ranges::unique(victims).begin(), victims.end());
        result.headline = sentenceCase(
            fmt::format("{} preempt {}", facts.podsText(), victimsPhrase(facts.after, victims)));
        result.why = "They fit no node, so each takes the place of Pods of lower priority." +
                     consequenceText(facts.before, pod, attempt.preemption.candidates.front());
    }
    return result;
}

Explanation explainSchedulingGate(const StepFacts& facts)
{
    return {.actor = std::string(actorName(Actor::Scheduler)),
            .headline = sentenceCase(fmt::format("{} {} at a scheduling gate", facts.podsText(),
                                                 facts.verb("waits", "wait"))),
            .why = fmt::format("The scheduler does not try a Pod that has a gate. Only another "
                               "controller, or a patch, can remove {}.",
                               listed(facts.pod().podTemplate->placement.gates)),
            .field = podSpecField(*facts.pod().podTemplate, "schedulingGates")};
}

Advice adviceOnSchedulingGate(const FindingContext& context)
{
    return {context.headline("waits at a scheduling gate", "wait at a scheduling gate"),
            fmt::format("The scheduler does not try a Pod until {} is removed from it, and nothing "
                        "here does that.",
                        context.pod().schedulingGates().front()),
            fmt::format("Check the controller that owns the gate, or take the gate out of the "
                        "template. To let one Pod through: {}",
                        context.command(fmt::format(
                            R"(patch pod {} -p '{{"spec":{{"schedulingGates":null}}}}')",
                            context.pod().name))),
            podSpecField(context.podTemplate(), "schedulingGates")};
}

Advice adviceOnVictims(const FindingContext& context)
{
    const NodeState& node = context.frame.nodes[*context.pod().nominatedNode];
    return {context.headline("waits for the Pods that it preempted",
                             "wait for the Pods that they preempted"),
            fmt::format("Victims get their whole grace period. The room on {} is kept meanwhile.",
                        node.name()),
            context.frame.isDown(node.id)
                ? fmt::format("Bring {} back: it cannot confirm that its Pods have stopped.",
                              node.name())
                : "Wait for them to exit. To avoid preemption, keep room for the surge, or give "
                  "the class preemptionPolicy: Never.",
            podSpecField(context.podTemplate(), "priorityClassName")};
}

} // namespace rollscope::explanation
