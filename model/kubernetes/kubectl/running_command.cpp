#include "model/kubernetes/kubectl/running_command.h"

#include "model/kubernetes/kubectl/event_log.h"

#include <algorithm>
#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

/// With more Pods than this, a watch skips the states that last no time.
constexpr std::size_t mostPodsWatchedByEvent = 300;

Time timeAfter(Time start, Duration duration)
{
    return duration == never ? never : start + duration;
}

} // namespace

RunningCommand::RunningCommand(const Trace& trace, Time start, Watch watch, ShellState shell)
    : m_trace(trace), m_played(trace.eventCountAt(start)), m_frame(trace.frameAfter(m_played)),
      m_watch(std::move(watch)), m_shell(std::move(shell)),
      m_deadline(timeAfter(start, m_watch.timeout)),
      m_nextPeriod(m_watch.polls == Watch::Polls::ByPeriod ? start + m_watch.period : start)
{
    m_frame.now = start;
}

std::vector<RunningCommand::Printed> RunningCommand::advanceTo(Time time,
                                                               const std::stop_token& stop)
{
    std::vector<Printed> printed;
    const std::span<const Event> events = m_trace.events();
    const auto nextEvent = [&] { return m_played < events.size() ? events[m_played].at : never; };
    while (!m_hasEnded) {
        const Time instant = std::min({nextEvent(), m_nextPeriod, m_deadline});
        if (instant > time) {
            m_frame.now = std::max(m_frame.now, time);
            break;
        }
        while (nextEvent() == instant && !m_hasEnded && !stop.stop_requested()) {
            apply(m_frame, events[m_played++]);
            if (m_watch.polls == Watch::Polls::ByEvent &&
                m_frame.pods.size() <= mostPodsWatchedByEvent) {
                poll(printed);
            }
        }
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        m_frame.now = instant;
        if (!m_hasEnded && (m_watch.polls != Watch::Polls::ByPeriod || instant == m_nextPeriod)) {
            poll(printed);
        }
        if (instant == m_nextPeriod) {
            m_nextPeriod = timeAfter(instant, m_watch.period);
        }
        if (instant == m_deadline) {
            std::ranges::move(expire(), std::back_inserter(printed));
        }
    }
    return printed;
}

std::vector<RunningCommand::Printed> RunningCommand::expire()
{
    if (m_deadline == never || std::exchange(m_hasEnded, true)) {
        return {};
    }
    m_hasFailed = !m_watch.timeoutError.empty();
    if (m_hasFailed) {
        return {{now(), m_watch.timeoutError + '\n', true}};
    }
    return {};
}

void RunningCommand::poll(std::vector<Printed>& printed)
{
    EventLog events(m_trace, m_played);
    CommandOutput output;
    const CommandCall call{m_frame, *m_watch.arguments, output, &events, m_shell};
    try {
        m_hasEnded = m_watch.poll(call);
    } catch (const Failure& failure) {
        call.fail(failure.what());
        m_hasEnded = true;
    }
    m_hasFailed = output.failed;
    m_served = std::max(m_served, output.result.command.served);
    if (!output.standardOutput.empty()) {
        printed.push_back({now(), std::move(output.standardOutput), false});
    }
    if (!output.standardError.empty()) {
        printed.push_back({now(), std::move(output.standardError), output.failed});
    }
}

} // namespace rollscope::kubernetes::kubectl
