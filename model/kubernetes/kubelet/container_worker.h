#pragma once

#include "model/kubernetes/cluster/pod.h"
#include "model/kubernetes/kubelet/downloads.h"
#include "model/kubernetes/kubelet/prober.h"
#include "model/kubernetes/runtime/simulation.h"

#include <array>
#include <optional>

namespace rollscope::kubernetes {

/// The back-off delay after this many consecutive failures: 10 s, doubling up to 300 s.
Duration backOffAfter(int failures);

/// When the kubelet restarts one container (doBackOff).
class RestartBackOff {
public:
    /// For a container that may have failed already.
    explicit RestartBackOff(const ContainerStatus& status);

    Time restartAfter(const ContainerExit& exit);

private:
    int m_failures = 0;
    std::optional<Time> m_previousExit;
};

/// Takes one container through its life: pull, start, probes, stop and restart.
class ContainerWorker {
public:
    ContainerWorker(Simulation& simulation, Downloads& downloads, ProbeLog& log, PodId pod,
                    int index);

    /// Makes the next change that is due, if there is one.
    void step();
    /// The time of the container's next scheduled change, or `never`.
    Time nextDue() const;
    /// Counts the probes due up to and including now. They run before a fault at the same time.
    void finishProbes();
    /// Null unless that probe is running.
    const Prober* runningProber(ProbeKind kind) const;

    /// Runs preStop, sends SIGTERM and, when the grace period is over, SIGKILL (killContainer).
    /// A sidecar's SIGTERM waits until `turn`.
    void beginStop(Duration grace, Time turn, std::optional<ProbeKind> failedProbe = std::nullopt);
    /// When a container that is being stopped will exit.
    Time exitTime() const;
    void exit(ExitCause cause);

private:
    const Pod& pod() const { return m_simulation->frame().pods[m_pod]; }
    const Container& spec() const;
    const ContainerStatus& status() const;
    const Program& program() const { return m_simulation->frame().programOf(pod(), m_index); }
    std::optional<Prober>& prober(ProbeKind kind);

    void tryToStart();
    void scheduleCrash(Time started);

    bool stepStop();
    bool canAdvanceProcess() const;
    bool stepProcess();
    ProcessChanged firstProcessState() const;
    ProcessChanged nextProcessState();
    void stepProbes();
    void stopLivenessAndStartup();
    void countProbesBefore(Time end);
    bool runProbe(ProbeKind kind);
    bool awaitsOtherContainer(const Probe& probe) const;

    Simulation* m_simulation;
    Downloads* m_downloads;
    ProbeLog* m_probeLog;
    PodId m_pod;
    int m_index;
    RestartBackOff m_backOff;
    Time m_probesFrom = 0s; ///< the tick that killed the container is not repeated for its restart

    // Reset each time that the container starts:
    std::array<std::optional<Prober>, 3> m_probers;
    std::optional<Time> m_reported; ///< when the kubelet reported it as running
    Time m_failsAt = never;
    ExitCause m_failure = ExitCause::Crashed;
    std::string m_rejectedEnv;
};

} // namespace rollscope::kubernetes
