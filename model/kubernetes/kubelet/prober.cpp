#include "model/kubernetes/kubelet/prober.h"

#include <algorithm>

namespace rollscope::kubernetes {
namespace {

/// How many ticks fall in [tick, end).
std::int64_t ticksBefore(Time tick, Duration period, Time end)
{
    return tick < end ? (end - tick + period - 1ms) / period : 0;
}

} // namespace

Prober::Prober(const Probe& probe, ProbeKind kind, Time firstTick, Time containerStart, Time from,
               std::vector<ProbeRun>& log)
    : m_probe(&probe), m_log(&log), m_delayEnds(containerStart + probe.initialDelay),
      m_nextTick(firstTick +
                 ticksBefore(firstTick, probe.period, std::max(from, m_delayEnds)) * probe.period)
{
    if (kind != ProbeKind::Startup) {
        m_state = kind == ProbeKind::Liveness;
    }
}

std::optional<bool> Prober::update(Time now, bool answer)
{
    countTicksBefore(now);
    m_result = answer;
    countTicksBefore(now + 1ms);
    return decide();
}

std::optional<bool> Prober::updateAndProbeNow(Time now, bool answer)
{
    if (now >= m_delayEnds && now != m_nextTick) {
        tick({now, 1, answer});
    }
    return update(now, answer);
}

std::optional<bool> Prober::setInitialResult(bool answer)
{
    m_result = answer;
    // Failures count only from t = 0, so no container is killed before then.
    count(answer, answer ? threshold(true) : 0);
    return decide();
}

Time Prober::nextStateChange() const
{
    if (m_state == m_result) {
        return never;
    }
    const std::int64_t counted = m_lastResult == m_result ? m_consecutive : 0;
    const std::int64_t further = threshold(m_result) - counted - 1;
    const bool isBeyondAnyRun = further > (never / 2) / m_probe->period;
    return isBeyondAnyRun ? never : m_nextTick + further * m_probe->period;
}

void Prober::setFault(Time now, ProbeFault fault)
{
    countTicksBefore(now);
    m_fault = fault;
}

ProbeRun Prober::uncountedProbesBefore(Time end) const
{
    return {m_nextTick, ticksBefore(m_nextTick, m_probe->period, end), m_result, m_fault};
}

void Prober::countTicksBefore(Time end)
{
    if (const ProbeRun run = uncountedProbesBefore(end); run.count > 0) {
        tick(run);
        m_nextTick += run.count * m_probe->period;
    }
}

void Prober::tick(ProbeRun run)
{
    run.fault = run.passed ? ProbeFault{} : m_fault;
    count(run.passed, run.count);
    if (!m_log->empty() && m_log->back().passed == run.passed && m_log->back().fault == run.fault &&
        m_log->back().first + m_log->back().count * m_probe->period == run.first) {
        m_log->back().count += run.count;
    } else {
        m_log->push_back(run);
    }
}

void Prober::count(bool result, std::int64_t times)
{
    if (times > 0) {
        m_consecutive = (result == m_lastResult ? m_consecutive : 0) + times;
        m_lastResult = result;
    }
}

std::optional<bool> Prober::decide()
{
    if (m_state == m_lastResult || m_consecutive < threshold(m_lastResult)) {
        return std::nullopt;
    }
    m_state = m_lastResult;
    return m_state;
}

int Prober::threshold(bool result) const
{
    return result ? m_probe->successThreshold : m_probe->failureThreshold;
}

} // namespace rollscope::kubernetes
