#include "model/kubernetes/kubectl/event_log.h"

#include "model/base/overloaded.h"
#include "model/kubernetes/cluster/autoscaling.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/kubectl/autoscaler_status.h"
#include "model/kubernetes/kubectl/status.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace rollscope::kubernetes {
namespace {

constexpr Duration eventLifetime = 1h;
constexpr std::array probeKinds{ProbeKind::Startup, ProbeKind::Readiness, ProbeKind::Liveness};

std::string_view probeTitle(ProbeKind kind)
{
    return kind == ProbeKind::Startup     ? "Startup"
           : kind == ProbeKind::Readiness ? "Readiness"
                                          : "Liveness";
}

std::string probeFaultText(const Pod& pod, const Probe& probe, ProbeFault fault)
{
    const std::string address =
        fmt::format("{}:{}", kubectl::addressOf(pod), probe.port.value_or(0));
    std::string refused = fmt::format("dial tcp {}: connect: connection refused", address);
    switch (probe.handler) {
    case Probe::Handler::TcpSocket: return refused;
    case Probe::Handler::Exec:
        return fault == ProbeFault::TimedOut ? "command timed out" : "exit status 1";
    case Probe::Handler::Grpc:
        return fault == ProbeFault::BadAnswer
                   ? "service unhealthy (responded with \"NOT_SERVING\")"
                   : fmt::format("timeout: failed to connect service \"{}\"", address);
    case Probe::Handler::HttpGet: break;
    }
    if (fault == ProbeFault::BadAnswer) {
        return "HTTP probe failed with statuscode: 503";
    }
    return fmt::format("Get \"http://{}{}\": {}", address, probe.path,
                       fault == ProbeFault::TimedOut
                           ? "context deadline exceeded (Client.Timeout exceeded while awaiting "
                             "headers)"
                           : refused);
}

/// Adds one Event for each way in which a probe has failed by now.
void addProbeFailures(std::vector<ApiEvent>& events, const Pod& pod, int container, ProbeKind kind,
                      const std::vector<ProbeRun>& runs, Time now)
{
    const Probe& probe = *pod.podTemplate->containers[container].probe(kind);
    std::map<ProbeFault, ApiEvent> failures;
    for (const ProbeRun& run : runs) {
        if (run.passed || run.first > now) {
            continue;
        }
        const auto count = std::min<std::int64_t>(run.count, (now - run.first) / probe.period + 1);
        ApiEvent& event = failures[run.fault];
        if (event.reason.empty() || run.first - event.last > eventLifetime) {
            event = {true, "Unhealthy", "kubelet", "", container, run.first, run.first, 0};
        }
        event.count += count;
        event.last = event.end = run.first + (count - 1) * probe.period;
    }
    for (auto& [fault, event] : failures) {
        if (now - event.last <= eventLifetime) {
            event.message = fmt::format("{} probe failed: {}", probeTitle(kind),
                                        probeFaultText(pod, probe, fault));
            events.push_back(std::move(event));
        }
    }
}

} // namespace

void EventLog::Record::advanceTo(Time now)
{
    const auto expire = [&](Time time) {
        std::erase_if(events, [&](const ApiEvent& old) { return old.end < time - eventLifetime; });
    };
    for (ApiEvent& event : std::exchange(upcoming, {})) {
        if (event.last > now) {
            upcoming.push_back(std::move(event));
        } else {
            expire(event.last);
            add(std::move(event));
        }
    }
    expire(now);
}

/// Counts a repeated message, and combines those of one reason from the tenth in a row with no gap
/// of ten minutes (EventCorrelator). The scheduler uses a newer API, which does not combine them.
void EventLog::Record::add(ApiEvent event)
{
    constexpr std::string_view combined = "(combined from similar events): ";
    Similar& recent = similar[event.reason];
    if (event.last - std::exchange(recent.last, event.last) > 10min) {
        recent.messages.clear();
    }
    recent.messages.insert(event.message);
    const bool combines = recent.messages.size() >= 10 && event.from != "default-scheduler";
    if (combines) {
        recent.messages.erase(recent.messages.begin());
        event.message.insert(0, combined);
    }
    const auto same = std::ranges::find_if(events, [&](const ApiEvent& old) {
        return old.reason == event.reason &&
               (combines ? old.message.starts_with(combined)
                         // A real kubelet's message about a back-off ends in the Pod's UID.
                         : (old.message == event.message ||
                            old.message.starts_with(event.message + '(')) &&
                               old.container == event.container);
    });
    if (same != events.end()) {
        event.first = same->first;
        event.count += same->count;
        events.erase(same);
    }
    events.push_back(std::move(event));
}

/// Turns the trace's events about one object into the Events that Kubernetes records for it.
class EventLog::ApiEventBuilder {
public:
    ApiEventBuilder(const Frame& frame, const InvolvedObject& subject, Record& record)
        : m_frame(frame), m_subject(subject), m_record(record)
    {
    }

    /// Reports the waits that began before t = 0, as if they began then.
    void readStart(const Frame& start)
    {
        if (const auto* id = std::get_if<RevisionId>(&m_subject);
            id != nullptr && start.revisions.contains(*id)) {
            on(PodCreationRefused{
                *id, start.revisions[*id].isReplicaSet ? start.revisions[*id].refusal : nullptr});
        }
        if (const auto* id = std::get_if<WorkloadId>(&m_subject);
            id != nullptr && start.workloads.contains(*id)) {
            for (const RevisionId each : start.workloads[*id].revisions) {
                if (const Revision& revision = start.revisions[each];
                    !revision.isReplicaSet && revision.refusal) {
                    on(PodCreationRefused{each, revision.refusal});
                }
            }
        }
        if (const auto* id = std::get_if<AutoscalerId>(&m_subject);
            id != nullptr && start.workloads.contains(static_cast<WorkloadId>(*id))) {
            const Workload& scaled = start.workloads[static_cast<WorkloadId>(*id)];
            on(AutoscalerDecided{scaled.id, scaled.autoscaling});
        }
        if (!isPod() || !start.pods.contains(pod().id)) {
            return;
        }
        const Pod& old = start.pods[pod().id];
        on(VolumeChecked{old.id, old.volumeWait});
        if (old.unschedulable) {
            on(PodUnschedulable{old.id, old.unschedulable});
        }
        for (int index = 0; index < std::ssize(old.containers); ++index) {
            const ContainerStatus& status = old.containers[index];
            m_container = index;
            if (status.phase == ContainerPhase::ConfigError) {
                on(ConfigMissing{old.id, index, status.missingConfig, status.reportedReason});
            } else if (status.isRunning()) {
                reportUnknownPorts(status.started, status.since);
            }
        }
    }

    void read(const Event& event)
    {
        m_record.advanceTo(event.at);
        m_now = event.at;
        m_container = containerOf(event);
        std::visit([this](const auto& change) { this->on(change); }, event.change);
    }

private:
    bool isPod() const { return std::holds_alternative<PodId>(m_subject); }
    const Pod& pod() const { return m_frame.pods[std::get<PodId>(m_subject)]; }
    const Container& spec() const { return pod().podTemplate->containers[*m_container]; }
    std::string podName() const { return pod().podTemplate->namespaceName + '/' + pod().name; }

    ApiEvent& normal(std::string_view reason, std::string_view from, std::string message,
                     Duration delay = 0s)
    {
        const Time at = m_now + delay;
        return m_record.upcoming.emplace_back(
            ApiEvent{false, reason, from, std::move(message), m_container, at, at, 1, at});
    }

    ApiEvent& warning(std::string_view reason, std::string_view from, std::string message,
                      Duration delay = 0s)
    {
        ApiEvent& event = normal(reason, from, std::move(message), delay);
        event.isWarning = true;
        return event;
    }

    /// Ends the waits of the event's container, or all of them if it has none.
    void endWaits()
    {
        const auto ends = [&](const ApiEvent& event) {
            return !m_container || event.container == m_container;
        };
        std::erase_if(m_record.upcoming, ends);
        for (ApiEvent& event : m_record.events) {
            event.end = ends(event) ? std::min(event.end, m_now) : event.end;
        }
    }

    /// The kubelet cannot run such a probe, so it has no results.
    void reportUnknownPorts(bool hasStarted, Time containerStart)
    {
        for (const ProbeKind kind : probeKinds) {
            const std::optional<Probe>& probe = spec().probe(kind);
            if (probe && namesUnknownPort(*probe) && hasStarted != (kind == ProbeKind::Startup)) {
                warning("Unhealthy", "kubelet",
                        fmt::format("{} probe errored and resulted in unknown state: "
                                    "strconv.Atoi: parsing \"{}\": invalid syntax",
                                    probeTitle(kind), writtenPortOf(spec(), kind).text()),
                        std::max(containerStart + probe->initialDelay - m_now, Duration{}))
                    .end = never;
            }
        }
    }

    void on(const RevisionResized& resized)
    {
        if (resized.from != resized.to) {
            normal("ScalingReplicaSet", "deployment-controller",
                   fmt::format("Scaled {} replica set {} from {} to {}",
                               resized.to > resized.from ? "up" : "down",
                               m_frame.revisions[resized.revision].name, resized.from, resized.to));
        }
    }

    /// Reports what a controller has done to one of its Pods, in that controller's words.
    void reportOwnPod(const Pod& own, bool isCreated)
    {
        const std::string_view reason = isCreated ? "SuccessfulCreate" : "SuccessfulDelete";
        if (own.slot.ordinal) {
            normal(reason, controllerName(*own.owner),
                   fmt::format("{} Pod {} in StatefulSet {} successful",
                               isCreated ? "create" : "delete", own.name,
                               m_frame.workloads[m_frame.ownerOf(own)->owner].name()));
        } else {
            normal(reason, controllerName(*own.owner),
                   (isCreated ? "Created pod: " : "Deleted pod: ") + own.name);
        }
    }

    std::string_view controllerName(RevisionId revision) const
    {
        const WorkloadObject& owner = *m_frame.workloads[m_frame.revisions[revision].owner].object;
        return owner.hasReplicaSets()               ? "replicaset-controller"
               : owner.as<StatefulSet>() != nullptr ? "statefulset-controller"
                                                    : "daemonset-controller";
    }

    void on(const PodCreated& created)
    {
        if (!isPod()) {
            reportOwnPod(m_frame.pods[created.pod], true);
        }
    }

    void on(const PodCreationRefused& refused)
    {
        endWaits();
        if (const auto& refusal = refused.refusal) {
            // The Pod never got a name; upstream, too, prints the prefix when it has no other.
            const Revision& revision = m_frame.revisions[refused.revision];
            warning("FailedCreate", controllerName(refused.revision),
                    fmt::format("Error creating: {} \"{}-\" is {}: {}",
                                refusal->isInvalid ? "Pod" : "pods",
                                revision.isReplicaSet ? revision.name
                                                      : m_frame.workloads[revision.owner].name(),
                                refusal->isInvalid ? "invalid" : "forbidden", refusal->message()))
                .end = never;
        }
    }

    void on(const PodDeleted& deleted)
    {
        if (!isPod()) {
            reportOwnPod(m_frame.pods[deleted.pod], false);
            return;
        }
        endWaits();
        if (deleted.reason == DeleteReason::Tainted) {
            normal("TaintManagerEviction", "taint-eviction-controller",
                   "Marking for deletion Pod " + podName());
        } else if (deleted.preemptor) {
            // Kubernetes names the preemptor by its UID, which Pods here do not have.
            normal("Preempted", "default-scheduler",
                   fmt::format("Preempted by pod {} on node {}",
                               m_frame.pods[*deleted.preemptor].name,
                               m_frame.nodes[*pod().node].name()));
        }
    }

    void on(const PodBound& bound)
    {
        endWaits();
        if (pod().podTemplate->placement.nodeName.empty()) {
            normal("Scheduled", "default-scheduler",
                   fmt::format("Successfully assigned {} to {}", podName(),
                               m_frame.nodes[bound.node].name()));
        }
    }

    void on(const PodUnschedulable& change)
    {
        endWaits();
        const FitFailure& failure = *change.failure;
        const bool isRejected = !failure.rejection.empty();
        warning(isRejected ? std::string_view(failure.rejection) : "FailedScheduling",
                isRejected ? "kubelet" : "default-scheduler", failure.message())
            .end = never;
    }

    void on(const VolumeChecked& checked)
    {
        endWaits();
        if (checked.wait) {
            warning("FailedAttachVolume", "attachdetach-controller",
                    fmt::format("Multi-Attach error for volume \"{}\" Volume is already used by "
                                "pod(s) {}",
                                checked.wait->claim, m_frame.pods[checked.wait->holder].name))
                .end = never;
        }
    }

    void on(const PullStarted& /*started*/)
    {
        normal("Pulling", "kubelet", fmt::format("Pulling image \"{}\"", spec().image));
    }

    void on(const PullFailed& /*failed*/)
    {
        const std::string& image = spec().image;
        on(PullStarted{});
        const std::optional<ReportedWait>& reported =
            m_frame.programOf(pod(), *m_container).image->wait;
        warning("Failed", "kubelet",
                reported ? reported->message
                         : fmt::format("Failed to pull image \"{}\": not found", image));
        warning("Failed", "kubelet", "Error: ErrImagePull");
        normal("BackOff", "kubelet", fmt::format("Back-off pulling image \"{}\"", image), 1ms);
        warning("Failed", "kubelet", "Error: ImagePullBackOff", 1ms);
    }

    void on(const ConfigMissing& missing)
    {
        warning("Failed", "kubelet",
                (missing.reportedReason.empty() ? "Error: couldn't find " : "") + missing.what)
            .end = never;
    }

    void on(const ContainerStarted& /*started*/)
    {
        endWaits();
        normal("Started", "kubelet", "Started container " + spec().name);
        reportUnknownPorts(!spec().startupProbe, m_now);
    }

    void on(const ProbeDecided& decided)
    {
        if (decided.kind == ProbeKind::Startup && decided.passed) {
            reportUnknownPorts(true, setupTime);
        }
    }

    void on(const StopBegan& stop)
    {
        const std::optional<ProbeKind>& probe = stop.plan.failedProbe;
        normal("Killing", "kubelet",
               probe ? fmt::format("Container {} failed {} probe, will be restarted", spec().name,
                                   probe == ProbeKind::Startup ? "startup" : "liveness")
                     : "Stopping container " + spec().name);
    }

    void on(const ContainerExited& exited)
    {
        endWaits();
        if (exited.restart.value_or(m_now) > m_now) {
            warning("BackOff", "kubelet",
                    fmt::format("Back-off restarting failed container {} in pod {}_{}", spec().name,
                                pod().name, pod().podTemplate->namespaceName));
        }
    }

    void on(const NodeHealthChanged& changed)
    {
        const auto status = [&](std::string_view reason, std::string_view from) {
            normal(reason, from,
                   fmt::format("Node {} status is now: {}", m_frame.nodes[changed.node].name(),
                               reason));
        };
        if (isPod()) {
            warning("NodeNotReady", "node-controller", "Node is not ready");
        } else if (changed.health == NodeHealth::Unreachable) {
            status("NodeNotReady", "node-controller");
        } else if (changed.health == NodeHealth::Healthy) {
            status("NodeReady", "kubelet");
        }
    }

    void on(const AutoscalerDecided& decided)
    {
        constexpr std::string_view from = "horizontal-pod-autoscaler";
        if (!decided.decision) {
            m_record.events.clear();
        } else if (decided.decision->to != decided.decision->from) {
            normal("SuccessfulRescale", from, kubectl::rescaleMessage(*decided.decision));
        } else if (std::string failure = kubectl::metricFailure(*decided.decision);
                   !failure.empty()) {
            warning("FailedGetResourceMetric", from, std::move(failure));
        }
    }

    void on(const NodeRequested& requested)
    {
        normal("TriggeredScaleUp", "node-autoscaler",
               "pod triggered scale-up: " + requested.upcoming.object->meta.name);
    }

    /// No Event is listed for these.
    template <typename Kind>
        requires AnyOf<Kind, CommandRan, FaultInjected, GuardDecided, WorkloadWritten, NodeWritten,
                       ObjectWritten, PodEdited, DrainChanged, EvictionRefused, RevisionCreated,
                       RevisionReused, RevisionDeleted, ConditionsChanged, RolloutWaits,
                       RevisionSettled, EligibleNodesChanged, RolloutCompleted, AvailabilityChanged,
                       ProcessChanged, ReadinessChanged, PostStartFinished, SigtermSent, PodRemoved,
                       RouteChanged, ContainersReadyChanged, GatePassed>
    void on(const Kind& /*change*/)
    {
    }

    const Frame& m_frame;
    InvolvedObject m_subject;
    Record& m_record;
    Time m_now = 0s;
    std::optional<int> m_container;
};

EventLog::EventLog(const Trace& trace, std::size_t played)
    : m_trace(trace), m_played(played), m_probes([&trace](const ProbeKey& key) {
          const auto found = trace.probes().find(key);
          return found == trace.probes().end() ? std::vector<ProbeRun>() : found->second;
      })
{
}

EventLog::EventLog(const Trace& trace, ProbeSource probes)
    : m_trace(trace), m_probes(std::move(probes))
{
}

EventLog::Record& EventLog::recordOf(const InvolvedObject& subject)
{
    std::vector<Record>& records = m_records[subject.index()];
    const std::size_t index = std::visit([](auto id) { return indexOf(id); }, subject);
    records.resize(std::max(records.size(), index + 1));
    return records[index];
}

void EventLog::assignToSubjects(const Frame& frame, const Event& event)
{
    const auto assign = [&](const InvolvedObject& subject) {
        recordOf(subject).unread.push_back(event.id);
    };
    if (const std::optional<PodId> pod = podOf(event)) {
        assign(*pod);
    }
    if (const auto* resized = event.as<RevisionResized>()) {
        assign(frame.revisions[resized->revision].owner);
    } else if (const auto* decided = event.as<AutoscalerDecided>()) {
        assign(static_cast<AutoscalerId>(decided->workload));
    } else if (const auto* changed = event.as<NodeHealthChanged>()) {
        assign(changed->node);
        if (changed->health == NodeHealth::Unreachable) {
            const Frame before = m_trace.frameBefore(event.id);
            std::ranges::for_each(before.nodes[changed->node].pods, assign);
        }
    } else if (event.as<PodCreated>() != nullptr || event.as<PodCreationRefused>() != nullptr ||
               (event.as<PodDeleted>() != nullptr && event.as<PodDeleted>()->isByOwner())) {
        if (const std::optional<RevisionId> owner = revisionOf(event, frame)) {
            const Revision& revision = frame.revisions[*owner];
            assign(revision.isReplicaSet ? InvolvedObject(*owner) : InvolvedObject(revision.owner));
        }
    }
}

std::vector<ApiEvent> EventLog::observedEvents(const Frame& frame, const InvolvedObject& subject)
{
    const Observations* observed = frame.track().observed.get();
    if (observed == nullptr) {
        return {};
    }
    const PodTemplate* pod = nullptr;
    const std::string key = std::visit(
        Overloaded{[&](PodId id) {
                       pod = frame.pods[id].podTemplate.get();
                       return objectKey("Pod", pod->namespaceName, frame.pods[id].name);
                   },
                   [&](RevisionId id) {
                       const Revision& revision = frame.revisions[id];
                       return objectKey(revision.kind(), revision.podTemplate->namespaceName,
                                        revision.name);
                   },
                   [&](WorkloadId id) { return demandKey(*frame.workloads[id].object); },
                   [&](NodeId id) { return objectKey("Node", "", frame.nodes[id].name()); },
                   [](AutoscalerId) { return std::string(); }},
        subject);
    const auto found = observed->events.find(key);
    std::vector<ApiEvent> events;
    for (const ObservedEvent& event :
         found != observed->events.end() ? found->second : std::span<const ObservedEvent>()) {
        const Time last = observed->toScenarioTime(event.last);
        if (last > (frame.track().isRecorded ? frame.now : 0s)) {
            continue;
        }
        events.push_back({event.isWarning, event.reason, event.from, event.message, std::nullopt,
                          observed->toScenarioTime(event.first), last, event.count, last});
        for (int index = 0; pod != nullptr && index < std::ssize(pod->containers); ++index) {
            if (pod->containers[index].name == event.container) {
                events.back().container = index;
            }
        }
    }
    std::ranges::stable_sort(events, {}, &ApiEvent::last);
    return events;
}

std::vector<ApiEvent> EventLog::eventsOf(const Frame& frame, const InvolvedObject& subject)
{
    if (frame.track().isRecorded) {
        return observedEvents(frame, subject);
    }

    while (m_assigned < m_played.value_or(m_trace.events().size())) {
        assignToSubjects(frame, m_trace.events()[m_assigned++]);
    }
    Record& record = recordOf(subject);
    ApiEventBuilder reader(frame, subject, record);
    if (!std::exchange(record.isBegun, true)) {
        record.events = observedEvents(frame, subject);
        if (record.events.empty()) {
            reader.readStart(m_trace.firstFrame());
        }
    }
    for (const EventId id : std::exchange(record.unread, {})) {
        reader.read(m_trace[id]);
    }
    record.advanceTo(frame.now);

    std::vector<ApiEvent> events = record.events;
    const auto* id = std::get_if<PodId>(&subject);
    // How a real program fails its probes is known only from a dump's own Events.
    if (id == nullptr || (frame.pods[*id].gone && events.empty()) || frame.track().observed) {
        return events;
    }
    const Pod& pod = frame.pods[*id];
    for (int index = 0; index < std::ssize(pod.containers); ++index) {
        const ContainerStatus& status = pod.containers[index];
        for (const ProbeKind kind : probeKinds) {
            if (pod.podTemplate->containers[index].probe(kind) &&
                (status.isRunning() || status.lastExit)) {
                addProbeFailures(events, pod, index, kind, m_probes({*id, index, kind}), frame.now);
            }
        }
    }
    // A failed probe comes before the kill that it causes.
    std::ranges::stable_sort(events, {}, [](const ApiEvent& event) {
        return std::pair(event.last, event.reason == "Killing");
    });
    return events;
}

} // namespace rollscope::kubernetes
