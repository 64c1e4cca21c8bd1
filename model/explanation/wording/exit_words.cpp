#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

std::string leadingPods(const StepFacts& facts, std::string_view one, std::string_view many)
{
    return sentenceCase(fmt::format("{} {}", facts.podsText(), facts.verb(one, many)));
}

std::vector<CalculationLine> thresholdLines(const Probe& probe)
{
    return {{"probed every", "", secondsText(probe.period)},
            countLine("failed in a row", "failureThreshold", probe.failureThreshold)};
}

std::string exitHeadline(const StepFacts& facts, const ContainerExit& exit)
{
    switch (exit.cause) {
    case ExitCause::OutOfMemory:
        return leadingPods(facts, "runs out of memory", "run out of memory") +
               fmt::format(": OOMKilled, exit code {}", exit.code());
    case ExitCause::BadConfig:
        return leadingPods(facts, "reads", "read") +
               fmt::format(" {} and {}", exit.rejectedEnv, facts.verb("exits", "exit"));
    case ExitCause::Crashed:
        return leadingPods(facts, "crashes", "crash") +
               fmt::format(" {} after starting", durationText(std::min(exit.ranFor, exit.at)));
    default: return fmt::format("The killed container stops in {}", facts.podsText());
    }
}

std::string goneWhy(const StepFacts& facts)
{
    const Workload& workload = facts.workload();
    if (!facts.after.pendingPods.empty()) {
        return fmt::format(
            "Now {} resources on the node are free, and the scheduler retries the Pending Pods.",
            facts.verb("its", "their"));
    }
    if (workload.wait == RolloutWait::OldPods) {
        if (workload.counts.terminating == 0 && workload.counts.active() > 0) {
            return "No old Pod is left, but the controller is notified only when all its Pods are "
                   "gone. It will notice at the next change to its Pods, or at the deadline.";
        }
        return workload.counts.terminating > 0
                   ? "Recreate keeps waiting until every old Pod is gone."
                   : "No old Pod is left, which is what Recreate has been waiting for.";
    }
    if (workload.rolledOut && workload.counts.terminating == 0) {
        const std::string& name = workload.name();
        if (workload.counts.existing() == 0) {
            return fmt::format("The {} {} has no Pod left.", workload.object->kind(), name);
        }
        return fmt::format("Only {} runs {}.", newVersionName(facts.after, workload),
                           facts.after.workloads.size() > 1 ? "in " + name + " now" : "now");
    }
    const Revision* owner = facts.after.ownerOf(facts.pod());
    if (facts.pod().slot.ordinal) {
        return "Its name is free again. Until now, the StatefulSet could not go on.";
    }
    if (facts.pod().slot.node && workload.bounds().surge == 0) {
        return "Its room on the node is free again. Until now, the DaemonSet could not replace it.";
    }
    const auto isEarlierLoss = [&](const Pod& pod) {
        return pod.gone && pod.owner == facts.pod().owner;
    };
    if (owner != nullptr && std::ranges::any_of(facts.before.pods, isEarlierLoss)) {
        const int left = owner->counts.existing();
        if (left == 0) {
            return fmt::format("{} the last of {}.", facts.verb("That was", "Those were"),
                               owner->version.label);
        }
        return sentenceCase(
            fmt::format("{} {} left, of {} in all.", versionPodsText(left, owner->version.label),
                        agree(left, "is", "are"), counted(workload.counts.existing(), "Pod")));
    }
    if (owner == nullptr) {
        return "No workload owns it, so nothing here replaces it.";
    }
    return fmt::format("The controller did not wait for this: {} stopped counting when {} deleted. "
                       "But {} held resources on a node until now.",
                       facts.verb("the Pod", "the Pods"), facts.verb("it was", "they were"),
                       facts.verb("it", "they"));
}

} // namespace

Explanation explainUnready(const StepFacts& facts)
{
    const auto& probe = *facts.trace[*facts.subject.cause].as<ProbeDecided>();
    const Container& spec = facts.pod().podTemplate->containers[probe.container];
    return {.headline = leadingPods(facts, "is no longer Ready", "are no longer Ready"),
            .why = "A failed readiness probe only stops traffic. The container keeps running, and "
                   "nothing replaces it.",
            .arithmetic = thresholdLines(*spec.readinessProbe),
            .isHarm = true};
}

Explanation explainProbeKill(const StepFacts& facts)
{
    const ProbeKind kind = facts.subject.as<ProbeDecided>()->kind;
    const std::size_t index = facts.containerIndex();
    const ContainerStatus& was = facts.before.pods[facts.pod().id].containers[index];
    const Program& program = facts.before.programOf(facts.pod(), index);
    std::string why;
    const Container& spec = facts.pod().podTemplate->containers[index];
    if (!containerProbed(facts.before, facts.pod(), static_cast<int>(index), *spec.probe(kind))) {
        why = fmt::format(
            "The probe checks port {}, where nothing listens. It will fail after every restart.",
            spec.probe(kind)->port.value_or(0));
    } else if (!facts.before.isSimulated()) {
        why = "The probe has reached its failureThreshold.";
    } else if (program.hung) {
        why = "The process hangs, and only a restart fixes that. This is what a liveness probe is "
              "for.";
    } else if (program.canServe()) {
        why = "The process is healthy; the probe fails on something outside it. A restart cannot "
              "fix that, and kills a working container.";
    } else {
        // Ticks keep the Pod's rhythm, so another try may get up to one period more.
        const Probe& probe = *spec.probe(kind);
        const Duration start = program.image->startOf(spec);
        const bool neverPasses = start > probe.initialDelay + probe.failureThreshold * probe.period;
        why = fmt::format(
            "It needs {} to start and was given {}. The next try {} fail the same way, {}.",
            secondsText(start), secondsText(facts.subject.at - was.since),
            neverPasses ? "will" : "may",
            kind == ProbeKind::Startup ? "unless the probe allows more failures"
                                       : "unless a startup probe delays the liveness probe");
    }
    return {.headline =
                fmt::format("The {} probe fails, so the kubelet kills {}",
                            kind == ProbeKind::Startup ? "startup" : "liveness", facts.podsText()),
            .why = why,
            .arithmetic = thresholdLines(*spec.probe(kind)),
            .isHarm = true};
}

Explanation explainContainerExit(const StepFacts& facts)
{
    const auto& exited = *facts.subject.as<ContainerExited>();
    const Duration wait = *exited.restart - facts.subject.at;
    const int restarts = facts.before.pods[exited.pod].containers[facts.containerIndex()].restarts;
    Explanation result{.headline = exitHeadline(facts, *exited.exit), .isHarm = true};
    if (wait == 0s) {
        result.why = "The kubelet starts the container again at once, in the same Pod on the same "
                     "node. The program has to start from the beginning.";
        return result;
    }
    result.why =
        fmt::format("After {}, the kubelet waits {} before the next: that is CrashLoopBackOff. The "
                    "wait doubles each time, up to 300 s, and the kubelet never gives up.",
                    counted(restarts, "restart"), durationText(wait));
    if (exited.exit->failedProbe) {
        result.why += " A probe's kill waits only if it comes that soon after the previous exit.";
    }
    result.arithmetic = {{"exited", "", clockText(facts.subject.at)},
                         timeLine("restart", facts.subject.at, wait)};
    return result;
}

Explanation explainSigterm(const StepFacts& facts)
{
    const StopPlan& plan = *facts.before.programOf(facts.pod(), facts.containerIndex()).stop;
    const CalculationLine timeLeft{"time left", "until SIGKILL",
                                   secondsText(plan.sigkill - plan.sigterm)};
    if (plan.sigterm > plan.began + plan.preStop) {
        return {.headline =
                    fmt::format("The sidecar {} of {} gets SIGTERM",
                                facts.pod().podTemplate->containers[facts.containerIndex()].name,
                                facts.podsText()),
                .why = "Sidecars stop after the main containers, one at a time, in reverse order. "
                       "They wait no longer than the grace period.",
                .arithmetic = {{"waited", "", secondsText(plan.sigterm - plan.began)}, timeLeft}};
    }
    return {
        .headline = fmt::format("preStop is over, and {} {} SIGTERM", facts.podsText(),
                                facts.verb("gets", "get")),
        .why = "The hook kept the program serving while the endpoints were updated. It now accepts "
               "no new requests. The hook's time counts against the grace period.",
        .arithmetic = {{"preStop", "", secondsText(plan.preStop)}, timeLeft}};
}

Explanation explainNeededContainerExit(const StepFacts& facts)
{
    const PodTemplate& podTemplate = *facts.pod().podTemplate;
    return {.headline =
                fmt::format("The container {} exits first in {}",
                            podTemplate.containers[facts.containerIndex()].name, facts.podsText()),
            .why = fmt::format(
                "{} is still finishing requests that need it, so they are cut. "
                "Ordinary containers all stop at once; only a sidecar waits for the others.",
                "The container " + podTemplate.mainContainer().name),
            .isHarm = true};
}

Explanation explainGone(const StepFacts& facts)
{
    const Pod& pod = facts.pod();
    if (const auto* exited = facts.subject.as<ContainerExited>()) {
        return {
            .headline =
                fmt::format("Only now {} of {} exit",
                            facts.verb("does the process", "do the processes"), facts.podsText()),
            .why = "With no grace period, the Pod object is removed at once while its process "
                   "still runs. The process keeps its lock, its volumes and its requests in flight "
                   "until it exits.",
            .arithmetic = {{"deleted", "", clockText(*pod.deleted)},
                           timeLine("exited", *pod.deleted, facts.subject.at - *pod.deleted)},
            .isHarm = exited->exit->cause == ExitCause::Killed};
    }
    const ContainerExit* exit = pod.mainContainer().lastExit.get();
    const Duration took = facts.subject.at - *pod.deleted;
    Explanation result{
        .headline = leadingPods(facts, "has shut down and is gone", "have shut down and are gone"),
        .why = goneWhy(facts),
        .arithmetic = {{"deleted", "", clockText(*pod.deleted)},
                       timeLine("gone", *pod.deleted, took)}};
    if (exit && exit->cause == ExitCause::Killed) {
        result.headline =
            fmt::format("The grace period is over: SIGKILL ends {}", facts.podsText());
        result.why =
            fmt::format("The program had not finished when its {} ran out, and whatever it "
                        "was still doing is cut off.",
                        secondsText(pod.gracePeriod));
        result.isHarm = true;
    } else if (!exit || exit->cause != ExitCause::Stopped) {
        result.headline = leadingPods(facts, "is gone", "are gone");
    }
    return result;
}

Explanation explainRestart(const StepFacts& facts)
{
    return {.headline = fmt::format("The back-off is over, and {} {} again", facts.podsText(),
                                    facts.verb("starts", "start")),
            .why = "A restart does not create a new Pod: the name, the node and the image "
                   "stay, and only the restart count goes up."};
}

} // namespace rollscope::explanation
