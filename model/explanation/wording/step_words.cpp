#include "model/explanation/wording/step_words.h"

#include "model/explanation/wording/admission_advice.h"
#include "model/explanation/wording/durations.h"
#include "model/explanation/wording/guard_words.h"
#include "model/explanation/wording/scheduling_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/kubernetes/trace/template_fields.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

Explanation explainPlacement(const StepFacts& facts)
{
    const auto& bound = *facts.subject.as<PodBound>();
    const Pod& pod = facts.before.pods[bound.pod];
    const Attempt attempt = explainAttempt(facts.before, pod, bound.firstNode);
    Explanation said = bound.hadWaited || attempt.columns.empty()
                           ? explainBind(facts.before, attempt)
                           : explainScore(facts.before, attempt);
    if (facts.pods.size() == 1) {
        return said;
    }
    std::vector<std::string> nodes;
    for (const PodId id : facts.pods) {
        const std::string& name = facts.after.nodes[*facts.after.pods[id].node].name();
        if (std::ranges::count(nodes, name) == 0) {
            nodes.push_back(name);
        }
    }
    said.headline =
        sentenceCase(fmt::format("{} are scheduled on {}", facts.podsText(), listed(nodes, 3)));
    if (bound.hadWaited) {
        said.why = fmt::format("The first of them has waited {} for a node. The scheduler retries "
                               "Pending Pods, oldest first, whenever the cluster changes.",
                               durationText(facts.subject.at - std::max(pod.created, Time{})));
    } else {
        const bool byLot = std::ranges::any_of(facts.all<PodBound>(), &PodBound::byLot);
        said.why = fmt::format("The scheduler takes one Pod at a time, so each sees what the "
                               "previous one left free.{}",
                               byLot ? " Kubernetes breaks ties at random." : "");
    }
    said.arithmetic.clear();
    return said;
}

Explanation explainWaitForNode(const StepFacts& facts)
{
    // Explain the last Pod, whose attempt includes the demand of the others.
    const Pod& pod = facts.before.pods[facts.pods.back()];
    if (facts.pod().isRejected()) {
        return {.actor = std::string(actorName(Actor::Kubelet)),
                .headline =
                    fmt::format("The node {} rejects {}: {}", pod.podTemplate->placement.nodeName,
                                facts.podsText(), facts.pod().unschedulable->rejection),
                .why = kubeletRejectionText(facts.pod()),
                .field = podSpecField(*pod.podTemplate, "nodeName"),
                .isHarm = true};
    }
    return explainNoFit(facts.before, explainAttempt(facts.before, pod, NodeId{}));
}

Explanation explainTopic(const StepFacts& facts)
{
    using enum StepTopic;
    switch (*facts.topic) {
    case Command: return explainCommand(facts);
    case Fault: return explainFault(facts);
    case Guard: return explainGuard(facts.before, *facts.subject.as<GuardDecided>()->decision);
    case Grow:
    case Shrink:
    case Share:
    case NewSet: return explainResize(facts);
    case Trim:
    case Deadline:
    case Complete:
    case Replace:
    case Refused:
    case Available: return explainController(facts);
    case Evicted:
    case EvictionRefused:
    case DrainDone:
    case Unreachable:
    case RouteRemoved: return explainDisruption(facts);
    case Bound: return explainPlacement(facts);
    case NoFit: return explainWaitForNode(facts);
    case Unready:
    case ProbeKill:
    case Exited:
    case Restarted:
    case Sigterm:
    case Gone: return explainExit(facts);
    default: return explainStart(facts);
    }
}

} // namespace

Explanation explainStep(const StepFacts& facts)
{
    Explanation said = facts.topic ? explainTopic(facts) : explainBookkeeping(facts);
    if (said.actor.empty()) {
        said.actor = actorName(actorOf(facts.subject));
    }
    if (!said.field) {
        said.field = decidingField(facts.subject, facts.after);
    }
    return said;
}

} // namespace rollscope::explanation
