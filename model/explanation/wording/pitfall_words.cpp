#include "model/explanation/wording/pitfall_words.h"

#include "model/base/text.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/track.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

std::string pitfallHeadline(const Pitfall& pitfall, std::string_view predicate)
{
    const Metadata& meta = pitfall.workload->meta;
    return fmt::format("{} {}{} {}", pitfall.workload->kind(),
                       meta.namespaceName == "default" ? "" : meta.namespaceName + '/', meta.name,
                       predicate);
}

std::string containersText(const Pitfall& pitfall)
{
    return fmt::format("the {} {}",
                       agree(std::ssize(pitfall.containers), "container", "containers"),
                       listed(pitfall.containers));
}

const Container& firstChanged(const Pitfall& pitfall, const WorkloadObject& version)
{
    return *std::ranges::find(version.podTemplate->containers, pitfall.containers.front(),
                              &Container::name);
}

/// "... has no preStop hook". Names the containers if only some of them lack it.
std::string lackHeadline(const Pitfall& pitfall, std::string_view lacking)
{
    const std::vector<Container>& all = pitfall.workload->podTemplate->containers;
    const bool isInAll = std::ranges::all_of(all, [&](const Container& container) {
        return container.role != Container::Role::Main ||
               std::ranges::count(pitfall.containers, container.name) > 0;
    });
    return pitfallHeadline(pitfall, fmt::format("has no {}{}", lacking,
                                                isInAll ? "" : " in " + containersText(pitfall)));
}

Advice readinessPitfallAdvice(const Pitfall& pitfall)
{
    return {lackHeadline(pitfall, "readiness probe"),
            fmt::format("A new Pod can get requests during the {} that it needs to start.",
                        secondsText(pitfall.start)),
            "Add a readinessProbe to " + containersText(pitfall) + '.',
            containerField(firstChanged(pitfall, *pitfall.workload), "readinessProbe")};
}

Advice lateContainerPitfallAdvice(const Pitfall& pitfall)
{
    return {lackHeadline(pitfall, "readiness probe"),
            fmt::format("Requests need {}, which can take {} to start, and a new Pod is Ready "
                        "before that.",
                        listed(pitfall.containers), secondsText(pitfall.start)),
            "Add a readinessProbe or a startupProbe to " + containersText(pitfall) + '.',
            containerField(firstChanged(pitfall, *pitfall.workload), "readinessProbe")};
}

Advice preStopPitfallAdvice(const Pitfall& pitfall)
{
    const Duration grace = pitfall.fixed->podTemplate->gracePeriod;
    const Duration slept = firstChanged(pitfall, *pitfall.workload).preStop;
    return {slept > 0s ? pitfallHeadline(pitfall, "has too short a preStop sleep")
                       : lackHeadline(pitfall, "preStop hook"),
            fmt::format("An old Pod gets SIGTERM {}, but is sent requests until it has left "
                        "the endpoints. That endpoint lag is {}{}.",
                        slept > 0s ? "after " + secondsText(slept) : "at once",
                        pitfall.setup.endpointLag ? "assumed to be " : "",
                        secondsText(pitfall.endpointLag)),
            fmt::format("{} a preStop sleep of {} to {}{}.", slept > 0s ? "Give" : "Add",
                        secondsText(firstChanged(pitfall, *pitfall.fixed).preStop),
                        containersText(pitfall),
                        grace == pitfall.workload->podTemplate->gracePeriod
                            ? ""
                            : fmt::format(", and set terminationGracePeriodSeconds to {}",
                                          toSeconds(grace))),
            containerField(firstChanged(pitfall, *pitfall.workload), "lifecycle")};
}

Advice gatePitfallAdvice(const Pitfall& pitfall)
{
    return {pitfallHeadline(pitfall, "does not wait for its load balancer"),
            fmt::format("The load balancer takes {} to register a new Pod and {} to drop an old "
                        "one, so old Pods go before their replacements get requests.",
                        secondsText(pitfall.registration), secondsText(pitfall.endpointLag)),
            "Add a readiness gate that the load balancer's controller sets. A preStop sleep does "
            "not close this gap.",
            podSpecField(*pitfall.workload->podTemplate, "readinessGates")};
}

Advice neededContainerPitfallAdvice(const Pitfall& pitfall)
{
    const Duration grace = pitfall.fixed->podTemplate->gracePeriod;
    return {pitfallHeadline(pitfall, fmt::format("stops {} too soon", containersText(pitfall))),
            fmt::format("The container {} needs {} for up to {} after deletion, and ordinary "
                        "containers all stop at once.",
                        pitfall.workload->podTemplate->mainContainer().name,
                        listed(pitfall.containers), secondsText(pitfall.neededFor)),
            fmt::format("Move {0} to initContainers with restartPolicy Always, or give {0} a "
                        "preStop sleep of {1}{2}.",
                        agree(std::ssize(pitfall.containers), "it", "them"),
                        secondsText(firstChanged(pitfall, *pitfall.fixed).preStop),
                        grace == pitfall.workload->podTemplate->gracePeriod
                            ? ""
                            : " and the Pod a grace period of " + secondsText(grace)),
            containerField(firstChanged(pitfall, *pitfall.workload), "lifecycle")};
}

Advice surgePitfallAdvice(const Pitfall& pitfall)
{
    const std::string bounds =
        fmt::format("maxSurge 0 and maxUnavailable {}", pitfall.fixed->bounds().unavailable);
    return {
        pitfallHeadline(pitfall, "has no room to surge"),
        "New Pods wait for room while the old ones keep theirs, so the rollout never completes.",
        pitfall.comparison ? fmt::format("Set {}.", bounds)
                           : fmt::format("Add room, or try {}.", bounds),
        workloadField(*pitfall.workload, {"spec", pitfall.workload->strategyKey()})};
}

Advice livenessPitfallAdvice(const Pitfall& pitfall)
{
    const Probe probe = firstChanged(pitfall, *pitfall.fixed).startupProbe.value_or(Probe());
    return {pitfallHeadline(pitfall, "has a liveness probe that kills a slow start"),
            fmt::format("The container needs {} to start, and the probe gives up sooner.",
                        secondsText(pitfall.start)),
            fmt::format("Give {} a startupProbe with periodSeconds {} and failureThreshold {}.",
                        containersText(pitfall), toSeconds(probe.period), probe.failureThreshold),
            containerField(firstChanged(pitfall, *pitfall.workload), "livenessProbe")};
}

Advice gracePitfallAdvice(const Pitfall& pitfall)
{
    const PodTemplate& podTemplate = *pitfall.workload->podTemplate;
    return {pitfallHeadline(pitfall, "has too short a grace period"),
            fmt::format("A Pod needs {} to shut down, and gets SIGKILL after {}.",
                        secondsText(pitfall.stop), secondsText(podTemplate.gracePeriod)),
            fmt::format("Set terminationGracePeriodSeconds to {}.",
                        toSeconds(pitfall.fixed->podTemplate->gracePeriod)),
            podSpecField(podTemplate, "terminationGracePeriodSeconds")};
}

Advice untestedAdvice(const Pitfall& pitfall)
{
    const WorkloadObject& workload = *pitfall.workload;
    switch (pitfall.kind) {
    case Pitfall::Kind::NoReadinessProbe: return readinessPitfallAdvice(pitfall);
    case Pitfall::Kind::NeededContainerStartsLate: return lateContainerPitfallAdvice(pitfall);
    case Pitfall::Kind::NoReadinessGate: return gatePitfallAdvice(pitfall);
    case Pitfall::Kind::NoPreStop: return preStopPitfallAdvice(pitfall);
    case Pitfall::Kind::NeededContainerStopsFirst: return neededContainerPitfallAdvice(pitfall);
    case Pitfall::Kind::NoRoomToSurge: return surgePitfallAdvice(pitfall);
    case Pitfall::Kind::LivenessKillsStart: return livenessPitfallAdvice(pitfall);
    case Pitfall::Kind::ShortGracePeriod: return gracePitfallAdvice(pitfall);
    case Pitfall::Kind::SingleWriterVolume:
        return {pitfallHeadline(pitfall, "can hang on a volume with one writer"),
                "Under RollingUpdate a new Pod waits for the volume, which an old Pod keeps until "
                "the new one is Ready.",
                "Use the Recreate strategy, at the cost of downtime in each rollout.",
                workloadField(workload, {"spec", pitfall.workload->strategyKey()})};
    case Pitfall::Kind::NoHistory:
        return {pitfallHeadline(pitfall, "keeps no history"),
                "With revisionHistoryLimit 0 the old revision is deleted after the rollout, and "
                "kubectl rollout undo fails.",
                fmt::format("Set it to {}.", pitfall.fixed->revisionHistoryLimit),
                workloadField(workload, {"spec", "revisionHistoryLimit"})};
    case Pitfall::Kind::ShortDeadlineAfterFixes:
        return {pitfallHeadline(pitfall, "needs a longer deadline after these changes"),
                fmt::format("With all of them, the rollout may make no progress for over {}.",
                            secondsText(workload.progressDeadline.value_or(0s))),
                fmt::format("Raise progressDeadlineSeconds to {}.",
                            toSeconds(pitfall.raisedDeadline.value_or(0s))),
                workloadField(workload, {"spec", "progressDeadlineSeconds"})};
    case Pitfall::Kind::ShortDeadline: break;
    }
    return {pitfallHeadline(pitfall, "passes its progress deadline"),
            fmt::format("The rollout completes, but makes no progress for over {} on the way, so "
                        "kubectl rollout status fails.",
                        secondsText(workload.progressDeadline.value_or(0s))),
            fmt::format("Raise progressDeadlineSeconds to {}.",
                        toSeconds(pitfall.raisedDeadline.value_or(0s))),
            workloadField(workload, {"spec", "progressDeadlineSeconds"})};
}

std::string comparedRunsText(Pitfall::Kind kind, const Pitfall::Comparison& runs)
{
    const std::string counts =
        fmt::format("{} as written, and {} with this change", groupedDigits(runs.harmAsWritten),
                    runs.harmWithFix == 0 ? "none" : groupedDigits(runs.harmWithFix));
    switch (kind) {
    case Pitfall::Kind::NoReadinessProbe:
    case Pitfall::Kind::NeededContainerStartsLate:
    case Pitfall::Kind::NoReadinessGate:
    case Pitfall::Kind::NoPreStop:
        return fmt::format("Failed requests at {} a second: {}.", runs.requestsPerSecond, counts);
    case Pitfall::Kind::NeededContainerStopsFirst:
        return fmt::format("Cut requests at {} a second: {}.", runs.requestsPerSecond, counts);
    case Pitfall::Kind::LivenessKillsStart:
    case Pitfall::Kind::ShortGracePeriod: return fmt::format("Killed containers: {}.", counts);
    case Pitfall::Kind::NoRoomToSurge:
    case Pitfall::Kind::SingleWriterVolume:
        return fmt::format("The rollout then completes in {}.", durationText(runs.durationWithFix));
    case Pitfall::Kind::NoHistory: return "The undo then works.";
    case Pitfall::Kind::ShortDeadline:
    case Pitfall::Kind::ShortDeadlineAfterFixes: break;
    }
    return "The rollout then stays within it.";
}

} // namespace

Advice adviceOn(const Pitfall& pitfall)
{
    Advice advice = untestedAdvice(pitfall);
    if (pitfall.kind == Pitfall::Kind::NoRoomToSurge && pitfall.fixed->bounds().floor() == 0) {
        advice.fix += " That leaves no Pod Ready for a while.";
    }
    if (pitfall.raisedDeadline && pitfall.kind != Pitfall::Kind::ShortDeadline &&
        pitfall.kind != Pitfall::Kind::ShortDeadlineAfterFixes) {
        advice.fix += fmt::format(" Also raise progressDeadlineSeconds to {}, or the rollout {} "
                                  "its deadline.",
                                  toSeconds(*pitfall.raisedDeadline),
                                  pitfall.comparison ? "passes" : "may pass");
    }
    if (pitfall.comparison) {
        advice.fix += ' ' + comparedRunsText(pitfall.kind, *pitfall.comparison);
    }
    return advice;
}

Note adviceNote(const Pitfall& pitfall)
{
    const Advice advice = adviceOn(pitfall);
    Field field = advice.field.value_or(Field());
    if (!field.place.source) {
        field.place = pitfall.workload->tree["spec"].place(); // the field is missing
    }
    return {
        .kind = Note::Kind::Advice, .text = advice.message() + ' ' + advice.fix, .field = field};
}

std::vector<Note> withAdvice(std::vector<Note> notes, const Trace& trace,
                             const std::stop_token& stop)
{
    for (const Pitfall& pitfall : pitfallsOf(trace, stop)) {
        notes.push_back(adviceNote(pitfall));
    }
    return notes;
}

std::string missingProbeText(const Frame& frame, WorkloadId workload)
{
    const WorkloadObject& object = *frame.workloads[workload].object;
    if (!frame.isSimulated() || waitsForAProbe(*object.podTemplate) ||
        !takesRequests(frame, object)) {
        return {};
    }
    const Container& main = object.podTemplate->mainContainer();
    const Duration start = frame.track().image(main.image).startOf(main);
    return fmt::format("With no readiness probe, a Pod counts as Ready {}.",
                       start == 0s ? "as soon as it runs"
                                   : secondsText(start) + " before it can serve");
}

} // namespace rollscope::explanation
