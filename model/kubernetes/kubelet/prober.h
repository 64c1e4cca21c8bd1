#pragma once

#include "model/kubernetes/trace/trace.h"

#include <cstdint>
#include <optional>

namespace rollscope::kubernetes {

/// One probe of one run of a container (doProbe). It counts the ticks between two looks instead of
/// playing them, so a probe that changes nothing costs nothing.
class Prober {
public:
    /// Ticks before `from` are passed over: readiness and liveness wait for the startup probe.
    /// Each tick that is counted is added to `log`.
    Prober(const Probe& probe, ProbeKind kind, Time containerStart, Time from,
           std::vector<ProbeRun>& log);

    /// Takes the answer that holds from now on. Returns the verdict, if a tick now changes it.
    std::optional<bool> look(Time now, bool answer);
    /// Likewise, and probes even between two ticks, as the kubelet does after a status update.
    std::optional<bool> probeAtOnce(Time now, bool answer);
    /// Counts the ticks so far, before something changes the answer or ends the probe.
    void countTicksBefore(Time end);
    /// Takes an answer that has held for long enough to be the verdict.
    std::optional<bool> settle(bool answer);

    /// When the verdict changes if the answer does not; `never` if they agree.
    Time nextVerdict() const;

private:
    void tick(const ProbeRun& run);
    void count(bool result, std::int64_t times);
    std::optional<bool> decide();
    int threshold(bool result) const;

    const Probe* m_probe;
    std::vector<ProbeRun>* m_log;
    Time m_firstTick;
    Time m_nextTick;
    std::optional<bool> m_verdict; ///< a startup probe begins with none
    bool m_answer = false;
    bool m_lastResult = false;
    std::int64_t m_inARow = 0;
};

} // namespace rollscope::kubernetes
