#pragma once

#include "model/api/pod_template.h"

#include <cstdint>
#include <optional>

namespace rollscope {

/// How many ticks fall in [tick, end).
std::int64_t ticksBefore(Time tick, Duration period, Time end);

/// One probe of one run of a container (doProbe). It counts the ticks between two looks instead of
/// playing them, so a probe that changes nothing costs nothing.
class Prober {
public:
    /// Ticks before `from` are passed over: readiness and liveness wait for the startup probe.
    Prober(const Probe& probe, ProbeKind kind, Time containerStart, Time from);

    /// Takes the answer that holds from now on. Returns the verdict, if a tick now changes it.
    std::optional<bool> look(Time now, bool answer);
    /// Likewise, and probes even between two ticks, as the kubelet does after a status update.
    std::optional<bool> probeAtOnce(Time now, bool answer);
    /// Counts the ticks up to and including now, before something changes the answer.
    void finishInstant(Time now);
    /// Takes an answer that has held for long enough to be the verdict.
    std::optional<bool> settle(bool answer);

    /// When the verdict changes if the answer does not; `never` if they agree.
    Time nextVerdict() const;

private:
    void countTicksBefore(Time end);
    void count(bool result, std::int64_t times);
    std::optional<bool> decide();
    int threshold(bool result) const;

    const Probe* m_probe;
    Time m_firstTick;
    Time m_nextTick;
    std::optional<bool> m_verdict; ///< a startup probe begins with none
    bool m_answer = false;
    bool m_lastResult = false;
    std::int64_t m_inARow = 0;
};

} // namespace rollscope
