#include "model/explanation/wording/finding_context.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace rollscope::explanation {
namespace {

/// The shortest time from a container's start until it would pass the probe.
Duration timeToPass(const Frame& frame, const Probe& probe, const Container& spec)
{
    const ImageBehaviour& image = frame.track().image(spec.image);
    const auto fetch = std::chrono::ceil<Duration>(
        std::chrono::duration<double>(image.modelGigabytes / frame.track().linkGigabytesPerSecond));
    const Duration loaded = fetch + image.startOf(spec);
    switch (probeCriterionOf(probe, image)) {
    case ProbeCriterion::Listening: return std::min(image.listen.value_or(loaded), loaded);
    case ProbeCriterion::Warm: return loaded + image.warmUp;
    default: return loaded;
    }
}

} // namespace

std::pair<std::string, std::optional<Field>> startingActivity(const Frame& frame, const Pod& pod)
{
    if (!pod.node) {
        return {"waits for the scheduler to choose a node", std::nullopt};
    }
    if (pod.containersReadySince && pod.awaitedGate()) {
        return gateActivity(frame, pod);
    }
    const std::vector<int> path = requestPath(frame, pod, serviceOf(frame, pod));
    for (std::size_t index = 0; index < pod.containers.size(); ++index) {
        const ContainerStatus& container = pod.containers[index];
        const Container& spec = pod.podTemplate->containers[index];
        const Program& program = frame.programOf(pod, index);
        const auto until = [&](const std::string& activity, std::string_view key) {
            return std::pair(program.due == never ? activity
                                                  : activity + " until " + clockText(program.due),
                             std::optional(imageField(frame, spec.image, key)));
        };
        if (container.phase == ContainerPhase::Pulling) {
            return until("pulls " + spec.image, "pullSeconds");
        }
        if (container.inPostStart) {
            return {"runs the postStart hook of " + spec.name, containerField(spec, "lifecycle")};
        }
        const bool isNeeded = std::ranges::count(path, static_cast<int>(index)) > 0;
        if (!container.isRunning() || pod.awaitsPostStart(index) ||
            (container.ready && !isNeeded && spec.role != Container::Role::Init)) {
            continue;
        }
        if (spec.role == Container::Role::Init) {
            return until("runs its init container " + spec.name, "startSeconds");
        }
        if (program.process == Process::Fetching) {
            return until("fetches its model over the shared link", "modelGigabytes");
        }
        if (program.process == Process::Loading) {
            return until("loads " + spec.image, "startSeconds");
        }
        if (container.ready) {
            continue;
        }
        const ProbeKind kind = container.started ? ProbeKind::Readiness : ProbeKind::Startup;
        if (!frame.isSimulated()) {
            return {fmt::format("runs, and has not passed its {}", probeField(kind)),
                    containerField(spec, probeField(kind))};
        }
        if (spec.probe(kind) && !probeWouldPass(frame, pod, static_cast<int>(index), kind)) {
            if (containerProbed(frame, pod, static_cast<int>(index), *spec.probe(kind)) !=
                static_cast<int>(index)) {
                return {fmt::format("waits for an answer on the port of its {}", probeField(kind)),
                        containerField(spec, probeField(kind))};
            }
            return until("warms up", "warmSeconds");
        }
        return {fmt::format("can serve, and waits for its {} to notice", probeField(kind)),
                containerField(spec, probeField(kind))};
    }
    return {"waits for the kubelet to start its containers", std::nullopt};
}

Advice adviceOnProbePort(const FindingContext& context)
{
    const ProbeKind kind =
        *probeOnWrongPort(context.frame, context.pod(), context.finding.container);
    const Probe& probe = *context.spec().probe(kind);
    const std::string& port = writtenPortOf(context.spec(), kind).text();
    Advice advice{context.headline("is probed on the wrong port", "are probed on the wrong port")};
    advice.field = containerField(context.spec(), probeField(kind));
    if (namesUnknownPort(probe)) {
        advice.why = fmt::format("The {} checks the port named {}, and its container has no port "
                                 "of that name. The probe never runs, so the Pod is never Ready.",
                                 probeField(kind), port);
        advice.fix =
            fmt::format("Name one of this container's ports {}, or give the probe a number.", port);
    } else {
        const std::vector<int>& open = context.program().image->ports;
        advice.why = fmt::format("The {} checks port {}, and the program listens on {}. {}",
                                 probeField(kind), *probe.port, fmt::join(open, " and "),
                                 kind == ProbeKind::Readiness
                                     ? "So the Pod is never Ready."
                                     : "So the kubelet kills the container after every start.");
        advice.fix = fmt::format(
            "Point the probe at port {}, and check the Service's targetPort too.", open.front());
    }
    advice.fix += context.undoSuggestion();
    return advice;
}

Advice adviceOnProbeKill(const FindingContext& context)
{
    const Program& program = context.program();
    const bool isStopping = program.stop && program.stop->failedProbe;
    const ProbeKind kind =
        isStopping ? *program.stop->failedProbe : *context.status().lastExit->failedProbe;
    const Probe& probe = *context.spec().probe(kind);
    const std::string name = kind == ProbeKind::Startup ? "startup probe" : "liveness probe";
    Advice advice{context.headline("is killed by its " + name, "are killed by their " + name)};
    advice.field = containerField(context.spec(), probeField(kind));

    const int probed =
        containerProbed(context.frame, context.pod(), context.finding.container, probe)
            .value_or(context.finding.container);
    const Duration needs =
        timeToPass(context.frame, probe, context.podTemplate().containers[probed]);
    const Duration allowed = isStopping ? program.stop->began - context.status().since
                                        : context.status().lastExit->probedFor;
    const bool followsStartupProbe = kind == ProbeKind::Liveness && context.spec().startupProbe;
    if (context.frame.isSimulated() && needs > allowed && !followsStartupProbe) {
        const auto threshold = (needs + probe.period - 1ms) / probe.period + 1;
        advice.why = fmt::format("The program needs {} to start, and the probe gives up after {} "
                                 "in a row, {} in. Every restart starts over.",
                                 secondsText(needs), counted(probe.failureThreshold, "failure"),
                                 secondsText(allowed));
        advice.fix = fmt::format("{} periodSeconds {} and a failureThreshold of at least {}.",
                                 kind == ProbeKind::Startup
                                     ? "Give the startup probe"
                                     : "Add a startupProbe, which delays the liveness probe, with",
                                 toSeconds(probe.period), threshold);
    } else if (probeCriterionOf(probe, *program.image) == ProbeCriterion::Dependency &&
               !program.image->dependency.empty() && !program.hung) {
        advice.why = fmt::format("The probe checks {}, so it fails when that is down. A restart "
                                 "cannot bring it back, and costs another {} of starting.",
                                 program.image->dependency, secondsText(needs));
        advice.fix = fmt::format("Let the {} test only the process itself, and check {} in the "
                                 "readiness probe.",
                                 name, program.image->dependency);
    } else {
        advice.why = fmt::format("The process did not answer {} in a row, so the kubelet restarts "
                                 "the container.",
                                 counted(probe.failureThreshold, "probe"));
        advice.fix = "If it had hung, the probe did its job. Find out why with: " +
                     context.command("logs " + context.pod().name + " --previous");
    }
    return advice;
}

Advice adviceOnStart(const FindingContext& context)
{
    const auto [activity, field] = startingActivity(context.frame, context.pod());
    const std::string why =
        fmt::format("{} {}.", agree(std::ssize(context.finding.pods), "It", "The first"), activity);
    if (context.finding.areReady) {
        const bool hasProbe = context.spec().readinessProbe.has_value();
        if (!hasProbe && context.finding.container != context.podTemplate().mainContainerIndex()) {
            const std::string& name = context.spec().name;
            return {context.headline("is Ready too soon", "are Ready too soon"),
                    fmt::format("{} Requests need the container {}, which has no readiness probe.",
                                why, name),
                    fmt::format("Add a readinessProbe or a startupProbe to the container {}, so "
                                "that requests wait until it can serve.",
                                name),
                    containerField(context.spec(), "readinessProbe")};
        }
        return {context.headline("is Ready too soon", "are Ready too soon"),
                why + (hasProbe ? " Its readiness probe passes before it can serve."
                                : " With no readiness probe, it is Ready as soon as it runs."),
                hasProbe ? "Probe a path that answers only once the program can serve."
                         : "Add a readinessProbe, so that requests wait until it can serve.",
                containerField(context.spec(), "readinessProbe")};
    }
    if (needsAttention(context.frame, context.finding)) {
        return {context.headline("is still starting", "are still starting"),
                why + " That takes longer than the progress deadline allows.",
                "Raise progressDeadlineSeconds above the time that a Pod needs to start.",
                workloadField(*context.workload(), {"spec", "progressDeadlineSeconds"})};
    }
    return {context.headline("is still starting", "are still starting"), why,
            context.frame.isSimulated() ? "Nothing is wrong: it needs more time."
                                        : "It may only need more time.",
            field};
}

} // namespace rollscope::explanation
