#include "model/explanation/wording/step_topic.h"

#include "model/base/overloaded.h"
#include "model/kubernetes/cluster/autoscaling.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/kubernetes/traffic/traffic_log.h"

namespace rollscope::explanation {
namespace {

using MaybeTopic = std::optional<StepTopic>;

/// After this many restarts, only a container's exits get a step.
constexpr int restartsWithOwnStep = 2;

MaybeTopic topicIf(bool condition, StepTopic topic)
{
    return condition ? MaybeTopic(topic) : std::nullopt;
}

class TopicFinder {
public:
    using enum StepTopic;

    TopicFinder(const Trace& trace, const Event& event, const Frame& before)
        : m_trace(trace), m_event(event), m_before(before)
    {
    }

    MaybeTopic operator()(const CommandRan& ran) const { return topicIf(!ran.byGuard, Command); }
    MaybeTopic operator()(const FaultInjected& /*struck*/) const { return Fault; }
    MaybeTopic operator()(const GuardDecided& /*decided*/) const { return Guard; }
    MaybeTopic operator()(const RevisionCreated& /*created*/) const { return NewRevision; }
    MaybeTopic operator()(const RevisionDeleted& deleted) const
    {
        return deleted.byCommand ? MaybeTopic() : HistoryCleanup;
    }
    MaybeTopic operator()(const RolloutCompleted& /*completed*/) const { return Complete; }
    MaybeTopic operator()(const rollscope::kubernetes::PullFailed& /*failed*/) const
    {
        return PullFailed;
    }
    MaybeTopic operator()(const rollscope::kubernetes::ConfigMissing& /*missing*/) const
    {
        return ConfigMissing;
    }
    MaybeTopic operator()(const rollscope::kubernetes::EvictionRefused& /*refused*/) const
    {
        return EvictionRefused;
    }

    MaybeTopic operator()(const DrainChanged& drain) const
    {
        return topicIf(!drain.draining && m_trace[*m_event.cause].at < m_event.at, DrainDone);
    }

    MaybeTopic operator()(const RevisionResized& resized) const
    {
        const Event* previous = indexOf(m_event.id) > 0 ? &m_event - 1 : nullptr;
        if (resized.from == resized.to ||
            (previous != nullptr && previous->as<RevisionCreated>() != nullptr &&
             previous->as<RevisionCreated>()->revision->id == resized.revision)) {
            return std::nullopt;
        }
        if (std::holds_alternative<ProportionalShare>(resized.reason)) {
            return ProportionalScale;
        }
        return resized.to > resized.from ? ScaleUp : ScaleDown;
    }

    MaybeTopic operator()(const ConditionsChanged& changed) const
    {
        if (changed.to.revisionRefusal && !changed.from.revisionRefusal) {
            return Refused;
        }
        return topicIf(changed.passesDeadline(), Deadline);
    }

    MaybeTopic operator()(const PodCreated& created) const
    {
        if (!created.podTemplate->placement.gates.empty()) {
            return Gated;
        }
        if (created.slot != PodSlot()) {
            return ControllerCreatesPod;
        }
        return topicIf(created.owner && !isCausedBy<RevisionResized>(), Replace);
    }

    MaybeTopic operator()(const PodCreationRefused& refused) const
    {
        return topicIf(refused.refusal && !m_before.revisions[refused.revision].refusal, Refused);
    }

    MaybeTopic operator()(const PodDeleted& deleted) const
    {
        if (deleted.isByOwner() && pod().slot != PodSlot()) {
            return ControllerDeletesPod;
        }
        return topicIf(deleted.reason == DeleteReason::Evicted ||
                           deleted.reason == DeleteReason::Tainted,
                       Evicted);
    }

    MaybeTopic operator()(const AvailabilityChanged& changed) const
    {
        return topicIf(changed.available && pod().readySince < m_event.at, Available);
    }

    /// A binding gets a step only if there was a choice of nodes, or the Pod had to wait.
    MaybeTopic operator()(const PodBound& bound) const
    {
        const bool hadChoice =
            m_before.nodes.size() > 1 && !m_before.track().nodesAreGenerated && !pod().slot.node;
        return topicIf(bound.feasibleNodes > 0 && (bound.hadWaited || hadChoice), Bound);
    }

    MaybeTopic operator()(const PodUnschedulable& failed) const
    {
        return failed.preemption ? Preempts : topicIf(!failed.hadWaited, Unschedulable);
    }

    MaybeTopic operator()(const VolumeChecked& checked) const
    {
        const bool waited = pod().volumeWait.has_value();
        return checked.wait ? topicIf(!waited, VolumeBusy) : topicIf(waited, VolumeFreed);
    }

    MaybeTopic operator()(const ContainerStarted& started) const
    {
        const ContainerStatus& was = container(started.container);
        if (started.isRestart) {
            return topicIf(was.since < m_event.at && was.restarts < restartsWithOwnStep, Restarted);
        }
        if (m_before.simulator.locks.contains(program(started.container).image->exclusive)) {
            return LockWait;
        }
        return topicIf(was.phase == ContainerPhase::Pulling, Pulled);
    }

    MaybeTopic operator()(const ProcessChanged& changed) const
    {
        const Program& was = program(changed.container);
        if (!m_before.isSimulated() || changed.process == was.process || was.stop ||
            container(changed.container).since == m_event.at) {
            return std::nullopt;
        }
        if (was.process == Process::AwaitingLock) {
            return LockAcquired;
        }
        if (was.process == Process::Fetching) {
            return Fetched;
        }
        if (changed.process == Process::Broken) {
            return Broken;
        }
        const bool isMain = changed.container == pod().podTemplate->mainContainerIndex();
        return topicIf(isMain && pod().ready, Loaded);
    }

    MaybeTopic operator()(const ProbeDecided& probe) const
    {
        if (probe.kind == ProbeKind::Readiness) {
            return std::nullopt;
        }
        return probe.passed ? StartupPassed : ProbeKill;
    }

    MaybeTopic operator()(const ContainersReadyChanged& changed) const
    {
        return topicIf(changed.awaitsGate, GateWait);
    }

    MaybeTopic operator()(const ReadinessChanged& changed) const
    {
        if (pod().deleted) {
            return std::nullopt;
        }
        return changed.ready ? Ready : topicIf(isCausedBy<ProbeDecided>(), Unready);
    }

    MaybeTopic operator()(const SigtermSent& sent) const
    {
        const std::optional<StopPlan>& stop = program(sent.container).stop;
        return topicIf(stop && stop->began < m_event.at, Sigterm);
    }

    MaybeTopic operator()(const ContainerExited& exited) const
    {
        if (pod().gone && exited.exit->cause != ExitCause::NodeLost) {
            return topicIf(exited.container == pod().podTemplate->mainContainerIndex(), Gone);
        }
        if (pod().deleted && cutsRequestsOfMain(exited)) {
            return NeededContainerExited;
        }
        if (pod().deleted || exited.exit->cause == ExitCause::NodeLost) {
            return std::nullopt;
        }
        return exited.exit->cause == ExitCause::Completed ? InitDone : Exited;
    }

    MaybeTopic operator()(const PodRemoved& /*removed*/) const
    {
        return topicIf(pod().deleted < m_event.at, Gone);
    }

    /// Keeping the replicas gets a step when something new holds the autoscaler back.
    MaybeTopic operator()(const AutoscalerDecided& decided) const
    {
        using enum AutoscalerDecision::Basis;
        const AutoscalerDecision* now = decided.decision.get();
        if (now == nullptr || now->to != now->from) {
            return topicIf(now != nullptr, Autoscale);
        }
        const AutoscalerDecision* last = m_before.workloads[decided.workload].autoscaling.get();
        if (now->limit != AutoscalerDecision::Limit::None) {
            return topicIf(last == nullptr || last->limit != now->limit, AutoscalerHolds);
        }
        const bool isHeld = now->basis == Damped || now->basis == MissingRequest ||
                            now->basis == NoSamples || now->basis == Ambiguous;
        return topicIf(isHeld && (last == nullptr || last->basis != now->basis), AutoscalerHolds);
    }

    MaybeTopic operator()(const RolloutWaits& waits) const
    {
        return topicIf(waits.wait == RolloutWait::Partition || waits.wait == RolloutWait::Deletion,
                       Held);
    }

    MaybeTopic operator()(const NodeRequested& /*requested*/) const { return NodeRequest; }
    MaybeTopic operator()(const NodeWritten& written) const
    {
        return topicIf(written.isProvisioned, NodeAdded);
    }

    MaybeTopic operator()(const NodeHealthChanged& changed) const
    {
        return topicIf(changed.health == NodeHealth::Unreachable, Unreachable);
    }

    /// A route gets a step only if it is added late, if it was the last while Ready Pods wait to
    /// be added, or if the Pod got SIGTERM while it was still routed to.
    MaybeTopic operator()(const RouteChanged& route) const
    {
        const Pod& leaving = pod();
        if (!m_before.isSimulated()) {
            return std::nullopt;
        }
        const bool registersLate = m_before.track().traffic->registersLate();
        if (route.routed || !leaving.deleted) {
            return topicIf(route.routed && registersLate && leaving.stage() == PodStage::Ready &&
                               leaving.readySince < m_event.at,
                           Registered);
        }
        if (registersLate && leavesReadyPodsUnrouted()) {
            return NoRoute;
        }
        const Duration lag = m_before.track().traffic->endpointLag;
        const bool stoppedSooner = std::ranges::any_of(
            requestPath(m_before, leaving, entryService(m_before)), [&](int container) {
                const auto index = static_cast<std::size_t>(container);
                const Container& spec = leaving.podTemplate->containers[index];
                return spec.role == Container::Role::Main &&
                       program(container).image->preStopOf(spec) < lag;
            });
        return topicIf(m_event.at == *leaving.deleted + lag && stoppedSooner, RouteRemoved);
    }

    // Always minor. There is no catch-all overload, so a new kind of event must be added here.
    MaybeTopic operator()(const WorkloadWritten& /*change*/) const { return std::nullopt; }
    MaybeTopic operator()(const ObjectWritten& /*change*/) const { return std::nullopt; }
    MaybeTopic operator()(const PodEdited& /*change*/) const { return std::nullopt; }
    MaybeTopic operator()(const RevisionReused& /*change*/) const { return std::nullopt; }
    MaybeTopic operator()(const RevisionSettled& /*change*/) const { return std::nullopt; }
    MaybeTopic operator()(const EligibleNodesChanged& /*change*/) const { return std::nullopt; }
    MaybeTopic operator()(const GatePassed& /*change*/) const { return std::nullopt; }
    MaybeTopic operator()(const PullStarted& /*change*/) const { return std::nullopt; }
    MaybeTopic operator()(const PostStartFinished& /*change*/) const { return std::nullopt; }
    MaybeTopic operator()(const StopBegan& /*change*/) const { return std::nullopt; }

private:
    const Pod& pod() const { return m_before.pods[*podOf(m_event)]; }

    const Program& program(int index) const { return m_before.programOf(pod(), index); }

    const ContainerStatus& container(int index) const { return pod().containers[index]; }

    /// Whether the exit cuts requests that the first container would still have worked on.
    bool cutsRequestsOfMain(const ContainerExited& exited) const
    {
        const std::optional<StopPlan>& main = m_before.mainProgramOf(pod()).stop;
        return main && main->exit() > m_event.at && exited.exit->cause == ExitCause::Stopped &&
               m_trace.traffic() != nullptr &&
               m_trace.traffic()->interruptedOn(exited.pod, m_event.at) > 0 &&
               std::ranges::count(requestPath(m_before, pod(), entryService(m_before)),
                                  exited.container) > 0;
    }

    /// Whether this Pod has the only route, and no Ready Pod gets one in this instant.
    bool leavesReadyPodsUnrouted() const
    {
        bool hasReadyPod = false;
        for (const Pod& other : m_before.pods) {
            const bool isReady =
                other.stage() == PodStage::Ready && isTrafficTarget(m_before, other);
            if (other.id != pod().id &&
                (m_before.isRouted(other) ||
                 (isReady && registeredAt(*m_before.track().traffic, other, other.readySince) <=
                                 m_event.at))) {
                return false;
            }
            hasReadyPod |= isReady;
        }
        return hasReadyPod;
    }

    template <typename Kind>
    bool isCausedBy() const
    {
        return m_event.cause && m_trace[*m_event.cause].as<Kind>() != nullptr;
    }

    const Trace& m_trace;
    const Event& m_event;
    const Frame& m_before;
};

MaybeTopic recordedTopicOf(const Event& event, const Frame& before)
{
    const std::optional<PodId> id = podOf(event);
    const bool isActive = id && before.pods.contains(*id) && before.pods[*id].isActive();
    const auto recordedIf = [](bool condition) { return topicIf(condition, StepTopic::Recorded); };
    return std::visit(
        Overloaded{[](const RolloutCompleted&) -> MaybeTopic { return StepTopic::Complete; },
                   [](const ConditionsChanged& changed) {
                       return topicIf(changed.passesDeadline(), StepTopic::Deadline);
                   },
                   [&](const ReadinessChanged& changed) {
                       return topicIf(isActive,
                                      changed.ready ? StepTopic::Ready : StepTopic::Unready);
                   },
                   [](const PodRemoved&) -> MaybeTopic { return StepTopic::Gone; },
                   [&](const WorkloadWritten& written) {
                       return topicIf(written.object != written.previous, StepTopic::RecordedEdit);
                   },
                   [&](const PodBound& bound) { return recordedIf(bound.hadWaited); },
                   [&](const ContainerStarted& started) {
                       const Pod& pod = before.pods[started.pod];
                       const ContainerStatus& was = pod.containers[started.container];
                       return recordedIf(started.isRestart ? was.restarts < restartsWithOwnStep &&
                                                                 was.since < event.at
                                                           : event.at - pod.bound > 2s);
                   },
                   [&](const ContainerExited&) { return recordedIf(isActive); },
                   [&](const AnyOf<PodCreated, PodDeleted, PodUnschedulable, PullFailed,
                                   ConfigMissing> auto&) { return recordedIf(true); },
                   [](const auto&) { return MaybeTopic(); }},
        event.change);
}

} // namespace

std::optional<StepTopic> topicOf(const Trace& trace, const Event& event, const Frame& before)
{
    if (trace.track().isRecorded) {
        return recordedTopicOf(event, before);
    }
    return std::visit(TopicFinder(trace, event, before), event.change);
}

} // namespace rollscope::explanation
