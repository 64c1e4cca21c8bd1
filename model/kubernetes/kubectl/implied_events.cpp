#include "model/kubernetes/kubectl/implied_events.h"

#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes {
namespace {

/// The kubelet's events about one container.
class ContainerEvents {
public:
    ContainerEvents(const Frame& frame, const Pod& pod, int index,
                    std::vector<ImpliedEvent>& events)
        : m_frame(frame), m_pod(pod), m_index(index), m_spec(pod.podTemplate->containers[index]),
          m_status(pod.containers[index]), m_events(events)
    {
    }

    void gather() const
    {
        if (const auto& exit = m_status.lastExit; exit && exit->failedProbe && !m_status.stop) {
            warning("Unhealthy", exit->at, probeTitle(*exit->failedProbe) + " probe failed");
            gatherKilling(exit->failedProbe, exit->at);
        }
        switch (m_status.phase) {
        case ContainerPhase::NotStarted:
        case ContainerPhase::Finished: break;
        case ContainerPhase::Pulling:
        case ContainerPhase::PullBackOff: gatherPull(); break;
        case ContainerPhase::ConfigError:
            warning("Failed", m_status.since, "Error: couldn't find " + m_status.missingConfig);
            break;
        case ContainerPhase::Running: gatherRun(); break;
        case ContainerPhase::BackOff:
            warning("BackOff", m_status.since,
                    fmt::format("Back-off restarting failed container {} in pod {}_{}", m_spec.name,
                                m_pod.name, m_pod.podTemplate->namespaceName));
            break;
        }
    }

private:
    static std::string probeTitle(ProbeKind kind)
    {
        return kind == ProbeKind::Startup     ? "Startup"
               : kind == ProbeKind::Readiness ? "Readiness"
                                              : "Liveness";
    }

    void normal(std::string reason, Time at, std::string message) const
    {
        m_events.push_back({false, std::move(reason), "kubelet", std::move(message), at, m_index});
    }

    void warning(std::string reason, Time at, std::string message) const
    {
        normal(std::move(reason), at, std::move(message));
        m_events.back().isWarning = true;
    }

    void gatherPull() const
    {
        const Time at = m_status.since;
        normal("Pulling", at, fmt::format("Pulling image \"{}\"", m_spec.image));
        if (m_status.phase != ContainerPhase::PullBackOff) {
            return;
        }
        warning("Failed", at, fmt::format("Failed to pull image \"{}\": not found", m_spec.image));
        warning("Failed", at, "Error: ErrImagePull");
        if (at < m_frame.now) {
            normal("BackOff", at, fmt::format("Back-off pulling image \"{}\"", m_spec.image));
            warning("Failed", at, "Error: ImagePullBackOff");
        }
    }

    void gatherRun() const
    {
        normal("Started", m_status.since, "Started container " + m_spec.name);
        if (!m_status.started) {
            gatherProbe(ProbeKind::Startup);
        } else if (!m_status.ready) {
            gatherProbe(ProbeKind::Readiness);
        }
        if (m_status.started && !m_pod.deleted) {
            gatherProbe(ProbeKind::Liveness);
        }
        if (m_status.stop) {
            gatherKilling(m_status.stop->failedProbe, m_status.stop->began);
        }
    }

    void gatherKilling(std::optional<ProbeKind> failedProbe, Time at) const
    {
        normal("Killing", at,
               failedProbe
                   ? fmt::format("Container {} failed {} probe, will be restarted", m_spec.name,
                                 failedProbe == ProbeKind::Startup ? "startup" : "liveness")
                   : "Stopping container " + m_spec.name);
    }

    void gatherProbe(ProbeKind kind) const
    {
        const std::optional<Probe>& probe = m_spec.probe(kind);
        const Time first = m_status.since + (probe ? probe->initialDelay : 0s);
        const Time now = m_status.stop ? std::min(m_frame.now, m_status.stop->began) : m_frame.now;
        if (probe && first <= now && !probeWouldPass(m_frame, m_pod, m_index, kind)) {
            warning("Unhealthy", now - (now - first) % probe->period,
                    namesUnknownPort(*probe)
                        ? fmt::format("{} probe errored and resulted in unknown state: "
                                      "strconv.Atoi: parsing \"{}\": invalid syntax",
                                      probeTitle(kind), writtenPortOf(m_spec, kind).text())
                        : fmt::format("{} probe failed: {}", probeTitle(kind), probeFault(*probe)));
        }
    }

    std::string probeFault(const Probe& probe) const
    {
        const std::string address =
            fmt::format("{}:{}", kubectl::addressOf(m_pod), probe.port.value_or(0));
        std::string refused = fmt::format("dial tcp {}: connect: connection refused", address);
        const std::optional<int> probed = containerProbed(m_pod, m_index, probe);
        const ContainerStatus server =
            probed ? m_pod.containers[static_cast<std::size_t>(*probed)] : ContainerStatus{};
        const bool answers = server.listening && !server.hung;
        switch (probe.handler) {
        case Probe::Handler::TcpSocket: return refused;
        case Probe::Handler::Exec: return m_status.hung ? "command timed out" : "exit status 1";
        case Probe::Handler::Grpc:
            return answers ? "service unhealthy (responded with \"NOT_SERVING\")"
                           : fmt::format("timeout: failed to connect service \"{}\"", address);
        case Probe::Handler::HttpGet: break;
        }
        if (answers) {
            return "HTTP probe failed with statuscode: 503";
        }
        return fmt::format("Get \"http://{}{}\": {}", address, probe.path,
                           server.hung ? "context deadline exceeded (Client.Timeout exceeded "
                                         "while awaiting headers)"
                                       : refused);
    }

    const Frame& m_frame;
    const Pod& m_pod;
    int m_index;
    const Container& m_spec;
    const ContainerStatus& m_status;
    std::vector<ImpliedEvent>& m_events;
};

} // namespace

std::vector<ImpliedEvent> eventsOf(const Frame& frame, const Pod& pod)
{
    std::vector<ImpliedEvent> events;
    if (pod.unschedulable) {
        events.push_back({true,
                          pod.isRejected() ? pod.unschedulable->rejection : "FailedScheduling",
                          pod.isRejected() ? "kubelet" : "default-scheduler",
                          pod.unschedulable->message(), std::max<Time>(pod.created, 0s)});
    }
    if (!pod.node) {
        return events;
    }
    const NodeState& node = frame.nodes[*pod.node];
    if (pod.podTemplate->placement.nodeName.empty()) {
        events.push_back({false, "Scheduled", "default-scheduler",
                          fmt::format("Successfully assigned {}/{} to {}",
                                      pod.podTemplate->namespaceName, pod.name, node.name()),
                          pod.bound});
    }
    if (pod.volumeWait) {
        events.push_back(
            {true, "FailedAttachVolume", "attachdetach-controller",
             fmt::format("Multi-Attach error for volume \"{}\" Volume is already used "
                         "by pod(s) {}",
                         pod.volumeWait->claim, frame.pods[pod.volumeWait->holder].name),
             pod.bound});
    }
    for (int index = 0; index < std::ssize(pod.containers); ++index) {
        ContainerEvents(frame, pod, index, events).gather();
    }
    if (node.health == NodeHealth::Unreachable) {
        events.push_back(
            {true, "NodeNotReady", "node-controller", "Node is not ready", node.healthSince});
    }
    std::ranges::stable_sort(events, {}, &ImpliedEvent::at);
    return events;
}

std::vector<ImpliedEvent> eventsOf(const Frame& frame, const ReplicaSet& replicaSet)
{
    const std::string from = "replicaset-controller";
    std::vector<ImpliedEvent> events;
    for (const PodId id : replicaSet.pods) {
        const Pod& pod = frame.pods[id];
        events.push_back(
            {false, "SuccessfulCreate", from, "Created pod: " + pod.name, pod.created});
    }
    if (replicaSet.refusal) {
        const bool isInvalid = replicaSet.refusal->isInvalid;
        // The Pod never got a name; upstream, too, prints the prefix when it has no other.
        events.push_back(
            {true, "FailedCreate", from,
             fmt::format("Error creating: {} \"{}-\" is {}: {}", isInvalid ? "Pod" : "pods",
                         replicaSet.name, isInvalid ? "invalid" : "forbidden",
                         replicaSet.refusal->message()),
             frame.now});
    }
    return events;
}

} // namespace rollscope::kubernetes
