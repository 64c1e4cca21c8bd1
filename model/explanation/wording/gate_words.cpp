#include "model/explanation/wording/finding_context.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

// Steps and advice about readiness gates, and about a load balancer that registers Pods late.
namespace rollscope::explanation {
namespace {

/// The awaited gate that will be the last to pass.
int slowestGate(const Frame& frame, const Pod& pod)
{
    int slowest = pod.awaitedGate().value_or(0);
    for (int gate = slowest; gate < std::ssize(pod.gatesPassed); ++gate) {
        if (gatePassesAt(frame, pod, gate) > gatePassesAt(frame, pod, slowest)) {
            slowest = gate;
        }
    }
    return slowest;
}

Field registrationField(const Frame& frame)
{
    return {"traffic.registrationSeconds",
            frame.track().traffic->tree["registrationSeconds"].place()};
}

} // namespace

std::pair<std::string, std::optional<Field>> gateActivity(const Frame& frame, const Pod& pod)
{
    const int gate = slowestGate(frame, pod);
    const Time due = gatePassesAt(frame, pod, gate);
    return {fmt::format("waits for its readiness gate {}{}", pod.podTemplate->readinessGates[gate],
                        due == never ? "" : " until " + clockText(due)),
            podSpecField(*pod.podTemplate, "readinessGates")};
}

Explanation explainGateWait(const StepFacts& facts)
{
    const Pod& pod = facts.pod();
    const int gate = slowestGate(facts.after, pod);
    const std::string& name = pod.podTemplate->readinessGates[gate];
    const Time due = gatePassesAt(facts.after, pod, gate);
    Explanation result{
        .headline = sentenceCase(fmt::format("{} {} for a readiness gate", facts.podsText(),
                                             facts.verb("waits", "wait"))),
        .why = fmt::format("The containers are ready, but a Pod is not Ready until another "
                           "controller sets {}.",
                           name),
        .isHarm = awaitsUnsetGate(facts.after, pod)};
    if (result.isHarm) {
        result.why += " Nothing ever does.";
    } else if (due != never) {
        result.arithmetic = {{"containers ready", "", clockText(facts.subject.at)},
                             {"gate passes",
                              fmt::format("{} + {}", clockText(facts.subject.at),
                                          durationText(due - facts.subject.at)),
                              clockText(due)}};
    }
    return result;
}

Explanation explainRegistered(const StepFacts& facts)
{
    const Time ready = facts.pod().readySince;
    return {.headline =
                fmt::format("Only now has the load balancer registered {}", facts.podsText()),
            .why = fmt::format("{} been Ready for {}. The rollout does not wait for "
                               "this unless a readiness gate makes it.",
                               facts.verb("It has", "They have"),
                               durationText(facts.subject.at - ready)),
            .field = registrationField(facts.after)};
}

Explanation explainNoRoute(const StepFacts& facts)
{
    return {.headline = "The load balancer has no Pod to send requests to",
            .why = "It has dropped the old Pods, and has not registered a new one yet. Every "
                   "request fails, although Kubernetes counts Ready Pods.",
            .field = registrationField(facts.after),
            .isHarm = true};
}

Advice adviceOnUnsetGate(const FindingContext& context)
{
    const std::string& name =
        context.podTemplate().readinessGates[slowestGate(context.frame, context.pod())];
    return {context.headline("waits for a readiness gate that nothing sets",
                             "wait for a readiness gate that nothing sets"),
            fmt::format("The containers are ready, but the Pod is not Ready until a controller "
                        "sets its condition {} to True.",
                        name),
            "Check that this controller runs and knows the Pod, or remove the gate from "
            "readinessGates." +
                context.undoSuggestion(),
            podSpecField(context.podTemplate(), "readinessGates")};
}

Advice adviceOnLateRegistration(const FindingContext& context)
{
    return {context.headline("is Ready before the load balancer has it",
                             "are Ready before the load balancer has them"),
            fmt::format("The load balancer takes {} to register a Pod. The rollout does not know "
                        "that, and stops old Pods meanwhile.",
                        secondsText(context.frame.track().traffic->registrationTime())),
            "Add a readiness gate that the load balancer's controller sets. A preStop sleep does "
            "not help: the load balancer drops a deleted Pod however long it still runs.",
            podSpecField(context.podTemplate(), "readinessGates")};
}

} // namespace rollscope::explanation
