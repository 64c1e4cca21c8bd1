#include "model/explanation/wording/step_words.h"

#include "model/explanation/wording/admission_advice.h"
#include "model/explanation/wording/guard_words.h"
#include "model/explanation/wording/scheduling_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace rollscope::explanation {
namespace {

Explanation explainPlacement(const StepFacts& facts)
{
    const auto& bound = *facts.subject.as<PodBound>();
    const Pod& pod = facts.before.pods[bound.pod];
    const Attempt attempt = explainAttempt(facts.before, pod, bound.firstNode);
    Explanation result = bound.hadWaited || attempt.columns.empty()
                             ? explainBind(facts.before, attempt)
                             : explainScore(facts.before, attempt);
    if (facts.pods.size() == 1) {
        return result;
    }
    std::vector<std::string> nodes;
    for (const PodId id : facts.pods) {
        const std::string& name = facts.after.nodes[*facts.after.pods[id].node].name();
        if (std::ranges::count(nodes, name) == 0) {
            nodes.push_back(name);
        }
    }
    result.headline =
        sentenceCase(fmt::format("{} are scheduled on {}", facts.podsText(), listed(nodes, 3)));
    if (bound.hadWaited) {
        result.why =
            fmt::format("The first of them has waited {} for a node. The scheduler retries "
                        "Pending Pods, {} first, whenever the cluster changes.",
                        durationText(facts.subject.at - std::max(pod.created, Time{})),
                        pod.priority() == 0 ? "oldest" : "highest priority");
    } else {
        const bool tieBroken = std::ranges::any_of(facts.all<PodBound>(), &PodBound::tieBroken);
        result.why = fmt::format("The scheduler takes one Pod at a time, so each sees what the "
                                 "previous one left free.{}",
                                 tieBroken ? " Kubernetes breaks ties at random." : "");
    }
    result.arithmetic.clear();
    return result;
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
    if (const FitFailure& failure = *facts.pod().unschedulable; !failure.reported.empty()) {
        return {.headline = sentenceCase(
                    fmt::format("{} {} on no node", facts.podsText(), facts.verb("fits", "fit"))),
                .why = fmt::format("The real scheduler reported “{}”", failure.reported),
                .isHarm = true};
    }

    return explainNoFit(facts.before, explainAttempt(facts.before, pod, NodeId{}));
}

/// Has no default case, so that the compiler reports a topic without an explanation.
Explanation explainTopic(const StepFacts& facts)
{
    using enum StepTopic;
    switch (*facts.topic) {
    case Command: return explainCommand(facts);
    case Fault: return explainFault(facts);
    case Guard: return explainGuard(facts.before, *facts.subject.as<GuardDecided>()->decision);
    case ScaleUp:
    case ScaleDown:
    case ProportionalScale: return explainResize(facts);
    case NewRevision:
        return facts.workload().object->hasReplicaSets() ? explainResize(facts)
                                                         : explainControllerRevision(facts);
    case ControllerCreatesPod: return explainControllerCreatesPod(facts);
    case ControllerDeletesPod: return explainControllerDeletesPod(facts);
    case Held: return explainHold(facts);
    case HistoryCleanup: return explainHistoryCleanup(facts);
    case Deadline: return explainDeadline(facts);
    case Complete: return explainComplete(facts);
    case Replace: return explainReplacement(facts);
    case Refused: return explainRefusal(facts);
    case Available: return explainAvailable(facts);
    case Autoscale:
    case AutoscalerHolds: return explainAutoscaler(facts);
    case NodeRequest: return explainNodeRequest(facts);
    case NodeAdded: return explainNewNode(facts);
    case Evicted: return explainEviction(facts);
    case EvictionRefused: return explainBlockedEviction(facts);
    case DrainDone: return explainEndOfDrain(facts);
    case Unreachable: return explainUnreachable(facts);
    case RouteRemoved: return explainLateRouteRemoval(facts);
    case NoRoute: return explainNoRoute(facts);
    case Registered: return explainRegistered(facts);
    case GateWait: return explainGateWait(facts);
    case Bound: return explainPlacement(facts);
    case Unschedulable: return explainWaitForNode(facts);
    case Preempts: return explainPreemptionStep(facts);
    case Gated: return explainSchedulingGate(facts);
    case VolumeBusy:
    case VolumeFreed: return explainVolume(facts);
    case Pulled:
    case PullFailed: return explainPull(facts);
    case ConfigMissing: return explainMissingConfig(facts);
    case InitDone: return explainInitDone(facts);
    case LockWait:
    case LockAcquired: return explainLock(facts);
    case Fetched: return explainFetched(facts);
    case Loaded: return explainLoaded(facts);
    case Broken: return explainNeverReady(facts);
    case StartupPassed: return explainStartupPassed(facts);
    case Ready: return explainReady(facts);
    case Unready: return explainUnready(facts);
    case ProbeKill: return explainProbeKill(facts);
    case Exited: return explainContainerExit(facts);
    case Restarted: return explainRestart(facts);
    case Sigterm: return explainSigterm(facts);
    case NeededContainerExited: return explainNeededContainerExit(facts);
    case Gone: return explainGone(facts);

    case RecordedEdit:
    case Recorded: return explainRecorded(facts);
    }
    return {};
}

} // namespace

StepFacts::StepFacts(const Trace& played, std::span<const Event> stepEvents, EventId subjectId)
    : trace(played), events(stepEvents), subject(played[subjectId]),
      before(played.frameBefore(subjectId))
{
    assert(!events.empty() && events.front().id <= subjectId && subjectId <= events.back().id);
    before.now = subject.at;
    topic = topicOf(trace, subject, before);
    after = before;
    for (const Event& event : events.subspan(indexOf(subjectId) - indexOf(events.front().id))) {
        const std::optional<PodId> about = podOf(event);
        if (about && topicOf(trace, event, after) == topic &&
            (pods.empty() || pods.back() != *about)) {
            pods.push_back(*about);
        }
        apply(after, event);
    }
}

const Pod& StepFacts::pod() const
{
    return after.pods[*podOf(subject)];
}

const Workload& StepFacts::workload() const
{
    return after.workloads[workloadOf(subject, after).value_or(after.focus)];
}

std::string StepFacts::podsText() const
{
    return podsPhrase(after, pods);
}

std::string_view StepFacts::verb(std::string_view one, std::string_view many) const
{
    return agree(std::ssize(pods), one, many);
}

std::size_t StepFacts::containerIndex() const
{
    return static_cast<std::size_t>(
        containerOf(subject).value_or(pod().podTemplate->mainContainerIndex()));
}

Explanation explainStep(const StepFacts& facts)
{
    if (facts.topic && facts.trace.track().isRecorded) {
        return explainRecorded(facts);
    }

    Explanation result = facts.topic ? explainTopic(facts) : explainMinorEvent(facts);
    if (result.actor.empty()) {
        result.actor = actorName(actorOf(facts.subject, facts.after));
    }
    if (!result.field) {
        result.field = decidingField(facts.subject, facts.after);
    }
    return result;
}

} // namespace rollscope::explanation
