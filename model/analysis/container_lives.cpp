#include "model/analysis/container_lives.h"

#include "model/cluster/health.h"
#include "model/cluster/ports.h"
#include "model/sim/kubelet/prober.h"
#include "model/trace/subjects.h"

#include <algorithm>

namespace rollscope {
namespace {

constexpr std::array allProbeKinds{ProbeKind::Startup, ProbeKind::Readiness, ProbeKind::Liveness};

std::optional<ContainerActivity> activityOf(const Pod& pod, const ContainerStatus& container)
{
    if (pod.gone && !container.isRunning()) {
        return std::nullopt;
    }
    switch (container.phase) {
    case ContainerPhase::NotStarted:
    case ContainerPhase::Finished: return std::nullopt;
    case ContainerPhase::Pulling: return ContainerActivity::Pulling;
    case ContainerPhase::PullBackOff:
    case ContainerPhase::ConfigError: return ContainerActivity::Blocked;
    case ContainerPhase::BackOff: return ContainerActivity::BackOff;
    case ContainerPhase::Running: break;
    }
    if (container.stop) {
        return ContainerActivity::Stopping;
    }
    if (container.hung || container.process == Process::Broken) {
        return ContainerActivity::Unwell;
    }
    return container.process > Process::Broken ? ContainerActivity::Serving
                                               : ContainerActivity::Starting;
}

/// Writes down one probe's ticks, given its answer at the end of each instant.
class TickRecorder {
public:
    TickRecorder(const Probe& probe, std::vector<ProbeRun>& runs) : m_probe(&probe), m_runs(&runs)
    {
    }

    /// With no answer, the probe does not run from now on.
    void observe(Time now, Time containerStart, std::optional<bool> answer)
    {
        tickBefore(now);
        m_answer = answer;
        const Time first = containerStart + m_probe->initialDelay;
        const Time from = m_last == now ? now + 1ms : now;
        m_next = first + ticksBefore(first, m_probe->period, from) * m_probe->period;
        tickBefore(now + 1ms);
    }

    /// A tick that is known to have run now, on the beat or off it.
    void tickNow(Time now, bool passed)
    {
        tickBefore(now);
        if (m_last != now) {
            add({now, 1, passed});
        }
        m_answer.reset();
    }

    void tickBefore(Time end)
    {
        if (const std::int64_t count = ticksBefore(m_next, m_probe->period, end);
            m_answer && count > 0) {
            add({m_next, count, *m_answer});
            m_next = m_last + m_probe->period;
        }
    }

private:
    void add(const ProbeRun& run)
    {
        if (!m_runs->empty() && m_runs->back().passed == run.passed &&
            m_last + m_probe->period == run.first) {
            m_runs->back().count += run.count;
        } else {
            m_runs->push_back(run);
        }
        m_last = run.first + (run.count - 1) * m_probe->period;
    }

    const Probe* m_probe;
    std::vector<ProbeRun>* m_runs;
    std::optional<bool> m_answer;
    Time m_next = 0s;
    Time m_last = longAgo;
};

/// Follows one container through a trace.
class ContainerWatch {
public:
    ContainerWatch(const Pod& pod, int index, ContainerLife& life)
        : m_pod(pod.id), m_index(index), m_life(&life)
    {
        const Container& spec = pod.podTemplate->containers[static_cast<std::size_t>(index)];
        for (const ProbeKind kind : allProbeKinds) {
            if (const std::optional<Probe>& probe = spec.probe(kind)) {
                recorder(kind).emplace(*probe, life.probes[static_cast<std::size_t>(kind)]);
            }
        }
    }

    /// Takes an event of its Pod, and the frame before it.
    void notice(const Event& event, const Frame& frame)
    {
        if (const auto* probe = event.as<ProbeDecided>(); probe && probe->container == m_index) {
            recorder(probe->kind)->tickNow(event.at, probe->passed);
        } else if (const auto* start = event.as<ContainerStarted>()) {
            if (start->container == m_index && start->isRestart) {
                m_life->restarts.push_back(event.at);
            }
        } else if (const auto* stop = event.as<StopBegan>(); stop && stop->container == m_index) {
            if (frame.pods[m_pod].deleted) {
                m_life->finalStop = stop->plan;
            }
        }
    }

    void observe(const Frame& frame)
    {
        const Pod& pod = frame.pods[m_pod];
        const ContainerStatus& container = pod.containers[static_cast<std::size_t>(m_index)];
        const Container& spec = pod.podTemplate->containers[static_cast<std::size_t>(m_index)];
        for (const ProbeKind kind : allProbeKinds) {
            if (std::optional<TickRecorder>& ticks = recorder(kind)) {
                const bool runs = container.isRunning() && !container.stop &&
                                  !namesUnknownPort(*spec.probe(kind)) &&
                                  container.started == (kind != ProbeKind::Startup);
                ticks->observe(frame.now, container.since,
                               runs ? std::optional(probeWouldPass(frame, pod, m_index, kind))
                                    : std::nullopt);
            }
        }
        if (const auto activity = activityOf(pod, container); activity != m_activity) {
            if (m_activity) {
                m_life->spans.back().to = frame.now;
            }
            if (activity) {
                m_life->spans.push_back({frame.now, never, *activity});
            }
            m_activity = activity;
        }
    }

private:
    std::optional<TickRecorder>& recorder(ProbeKind kind)
    {
        return m_recorders[static_cast<std::size_t>(kind)];
    }

    PodId m_pod;
    int m_index;
    ContainerLife* m_life;
    std::array<std::optional<TickRecorder>, 3> m_recorders;
    std::optional<ContainerActivity> m_activity;
};

} // namespace

std::vector<ContainerLife> containerLives(const Trace& trace, PodId pod)
{
    const Pod& last = trace.lastFrame().pods[pod];
    std::vector<ContainerLife> lives(last.containers.size());
    std::vector<ContainerWatch> watches;
    watches.reserve(lives.size());
    for (ContainerLife& life : lives) {
        watches.emplace_back(last, static_cast<int>(watches.size()), life);
    }

    Frame frame = trace.firstFrame();
    const auto observeAt = [&](Time time) {
        frame.now = time;
        if (frame.pods.contains(pod)) {
            std::ranges::for_each(watches, [&](ContainerWatch& watch) { watch.observe(frame); });
        }
    };
    for (const Event& event : trace.events()) {
        if (event.at > frame.now) {
            observeAt(frame.now);
        }
        // An instant's probes run before its script entries.
        if (event.as<FaultStruck>() != nullptr || event.as<CommandRan>() != nullptr) {
            observeAt(event.at);
        }
        if (podOf(event) == pod) {
            std::ranges::for_each(watches,
                                  [&](ContainerWatch& watch) { watch.notice(event, frame); });
        }
        apply(frame, event);
    }
    observeAt(frame.now);
    observeAt(trace.end());
    return lives;
}

} // namespace rollscope
