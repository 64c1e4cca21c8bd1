#include "model/explanation/wording/pod_words.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/disruption.h"

#include <fmt/format.h>

namespace rollscope::explanation {
namespace {

std::string_view probeNoun(ProbeKind kind)
{
    switch (kind) {
    case ProbeKind::Startup: return "Startup probe";
    case ProbeKind::Readiness: return "Readiness probe";
    case ProbeKind::Liveness: return "Liveness probe";
    }
    return {};
}

/// One overload for each kind of event that a Pod's history shows.
class HistoryLineVisitor {
public:
    using Line = std::optional<HistoryLine>;

    HistoryLineVisitor(const Frame& frame, const Pod& pod, Time at)
        : m_frame(frame), m_pod(pod), m_at(at)
    {
    }

    template <typename Other>
    Line operator()(const Other& /*change*/) const
    {
        return std::nullopt;
    }

    Line operator()(const PodCreated& /*change*/) const { return plain("Created"); }
    Line operator()(const PodEdited& /*change*/) const { return plain("Edited by a command"); }
    Line operator()(const PodRemoved& /*change*/) const { return plain("Gone"); }
    Line operator()(const FaultInjected& /*change*/) const { return harm("Its process hangs"); }

    Line operator()(const PodUnschedulable& change) const
    {
        return plain(change.preemption ? "Fits no node, and preempts on " +
                                             m_frame.nodes[*change.nominatedNode].name()
                                       : change.failure->message());
    }

    Line operator()(const PodBound& change) const
    {
        return plain("Bound to " + m_frame.nodes[change.node].name());
    }

    Line operator()(const VolumeChecked& change) const
    {
        return plain(change.wait ? "Waits for the volume " + change.wait->claim
                                 : "Volumes mounted");
    }

    Line operator()(const PullStarted& change) const
    {
        return plain("Pulls " + specOf(change.container).image);
    }

    Line operator()(const PullFailed& change) const
    {
        return harm("Pull failed; next try in " + durationText(change.retry - m_at));
    }

    Line operator()(const ConfigMissing& change) const { return harm("No " + change.what); }

    Line operator()(const ContainerStarted& change) const
    {
        return plain(about(change.container, change.isRestart ? "Restarted" : "Started"));
    }

    Line operator()(const PostStartFinished& change) const
    {
        return plain(about(change.container, "postStart returned"));
    }

    Line operator()(const ProcessChanged& change) const
    {
        const bool warmsUp = m_frame.programOf(m_pod, change.container).image->warmUp > 0s;
        switch (change.process) {
        case Process::Broken: return harm(about(change.container, "Loaded, and cannot serve"));
        case Process::Cold: return plain(about(change.container, "Can serve, slowly"));
        case Process::Warm: return plain(about(change.container, warmsUp ? "Warm" : "Can serve"));
        default: return std::nullopt;
        }
    }

    Line operator()(const ProbeDecided& change) const
    {
        return HistoryLine{
            about(change.container, fmt::format("{} {}", probeNoun(change.kind),
                                                change.passed ? "passed" : "failed")),
            !change.passed};
    }

    Line operator()(const ContainersReadyChanged& change) const
    {
        return change.awaitsGate ? plain("Waits for a readiness gate") : std::nullopt;
    }

    Line operator()(const GatePassed& change) const
    {
        return plain("Gate passed: " + m_pod.podTemplate->readinessGates[change.gate]);
    }

    Line operator()(const ReadinessChanged& change) const
    {
        return change.ready ? plain("Ready") : harm("No longer Ready");
    }

    Line operator()(const AvailabilityChanged& change) const
    {
        const bool tookTime = m_pod.owner && m_frame.ownerOf(m_pod)->minReady > 0s;
        return change.available && tookTime ? plain("Available") : std::nullopt;
    }

    Line operator()(const RouteChanged& change) const
    {
        return plain(change.routed ? "The gateway sends it requests"
                                   : "The gateway stops sending it requests");
    }

    Line operator()(const EvictionRefused& change) const
    {
        return plain("Eviction refused by the budget " + change.budget);
    }

    Line operator()(const PodDeleted& change) const
    {
        switch (change.reason) {
        case DeleteReason::Unknown: return plain("Deleted");

        case DeleteReason::Command: return plain("Deleted by a command");
        case DeleteReason::Evicted: return plain("Evicted by a drain");
        case DeleteReason::Tainted: return plain("Deleted for its node's taint");
        case DeleteReason::Preempted:
            return harm("Preempted by " + m_frame.pods[*change.preemptor].name);
        default: return plain("Deleted by its " + controllerKind(m_frame, m_pod));
        }
    }

    Line operator()(const StopBegan& change) const
    {
        const Duration hook = change.plan.preStop;
        return hook > 0s ? plain(about(change.container, "Runs preStop for " + secondsText(hook)))
                         : std::nullopt;
    }

    Line operator()(const SigtermSent& change) const
    {
        return plain(about(change.container, "SIGTERM"));
    }

    Line operator()(const ContainerExited& change) const
    {
        const ContainerExit& exit = *change.exit;
        std::string text = fmt::format("Exited with code {} ({})", exit.code(),
                                       exit.cause == ExitCause::Killed ? "SIGKILL" : exit.reason());
        if (exit.cause == ExitCause::NodeLost) {
            text = "Lost with its node";
        } else if (change.restart > m_at) {
            text += "; back-off " + durationText(*change.restart - m_at);
        }
        return HistoryLine{about(change.container, text), exit.code() != 0};
    }

private:
    static Line plain(std::string text) { return HistoryLine{std::move(text)}; }
    static Line harm(std::string text) { return HistoryLine{std::move(text), true}; }

    const Container& specOf(int container) const
    {
        return m_pod.podTemplate->containers[container];
    }

    std::string about(int container, const std::string& text) const
    {
        return m_pod.containers.size() > 1 ? specOf(container).name + ": " + text : text;
    }

    const Frame& m_frame;
    const Pod& m_pod;
    Time m_at;
};

} // namespace

std::optional<HistoryLine> historyLineOf(const Event& event, const Frame& frame, const Pod& pod)
{
    return std::visit(HistoryLineVisitor(frame, pod, event.at), event.change);
}

std::string terminationText(const StopPlan& plan, Time deleted, std::optional<Duration> lag)
{
    std::string text;
    if (lag > plan.sigterm - deleted) {
        text = fmt::format("The gateway sends requests for {} after SIGTERM, and they are refused: "
                           "preStop should be longer than its lag. ",
                           secondsText(deleted + *lag - plan.sigterm));
    } else if (lag > 0s) {
        text = "preStop covers the gateway's lag, so no request arrives after SIGTERM. ";
    }
    if (plan.unforcedExit == never) {
        return text + "The process hangs and ignores SIGTERM, so only SIGKILL ends it.";
    }
    if (plan.unforcedExit > plan.sigkill) {
        return text + fmt::format("SIGKILL comes {} before the shutdown would finish: the grace "
                                  "period should be at least {}.",
                                  secondsText(plan.unforcedExit - plan.sigkill),
                                  secondsText(plan.unforcedExit - plan.began));
    }
    return text + fmt::format("The process exits by itself, with {} of its grace period left.",
                              secondsText(plan.sigkill - plan.unforcedExit));
}

} // namespace rollscope::explanation
