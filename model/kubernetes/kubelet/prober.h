#pragma once

#include "model/kubernetes/trace/trace.h"

#include <cstdint>
#include <optional>

namespace rollscope::kubernetes {

/// Runs one probe for one run of a container (doProbe). Probe periods between two updates are
/// counted in bulk, so a probe whose result does not change creates no work.
class Prober {
public:
    /// Ticks come every period from `firstTick`. Those within the initial delay are skipped, and
    /// those before `from`. Every result is added to `log`.
    Prober(const Probe& probe, ProbeKind kind, Time firstTick, Time containerStart, Time from,
           std::vector<ProbeRun>& log);

    /// Sets the result that probes get from now on. Returns the new state if a probe now changes
    /// it.
    std::optional<bool> update(Time now, bool answer);
    /// Like update(), but also probes between two periods, as the kubelet does after a status
    /// update.
    std::optional<bool> updateAndProbeNow(Time now, bool answer);
    /// Counts the probes before `end`. Call it before the result changes or the probe stops.
    void countTicksBefore(Time end);
    /// Sets how probes fail from now on.
    void setFault(Time now, ProbeFault fault);
    /// The probes before `end` that have not been counted yet. There may be none.
    ProbeRun uncountedProbesBefore(Time end) const;
    /// Sets the result before t = 0, where a passing probe has already met its threshold.
    std::optional<bool> setInitialResult(bool answer);

    /// When the threshold is reached if the result stays the same. `never` if the state already
    /// matches.
    Time nextStateChange() const;

private:
    void tick(ProbeRun run);
    void count(bool result, std::int64_t times);
    std::optional<bool> decide();
    int threshold(bool result) const;

    const Probe* m_probe;
    std::vector<ProbeRun>* m_log;
    Time m_delayEnds;
    Time m_nextTick;
    std::optional<bool> m_state; ///< a startup probe begins with none
    bool m_result = false;
    ProbeFault m_fault{};
    bool m_lastResult = false;
    std::int64_t m_consecutive = 0;
};

} // namespace rollscope::kubernetes
