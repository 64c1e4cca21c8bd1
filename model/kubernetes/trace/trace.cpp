#include "model/kubernetes/trace/trace.h"

#include <algorithm>
#include <cassert>

namespace rollscope::kubernetes {

Trace::Trace(Frame start) : m_last(std::move(start))
{
    addCheckpoint();
}

const Event& Trace::append(Event event)
{
    assert(indexOf(event.id) == m_events.size() && event.at >= 0s);
    apply(m_last, m_events.emplace_back(std::move(event)));

    // Space checkpoints by the size of a frame, so their memory stays proportional to the events'.
    const std::size_t rows =
        m_last.pods.size() + m_last.nodes.size() + m_last.revisions.size() + m_last.objects.size();
    if (m_events.size() - m_checkpoints.back().played >= 256 + 5 * rows) {
        addCheckpoint();
    }
    return m_events.back();
}

/// Components keep references into the last frame as it changes, so it is the one that shares.
void Trace::addCheckpoint()
{
    m_last.nodes.share();
    m_last.workloads.share();
    m_last.revisions.share();
    m_last.pods.share();
    m_last.simulator.programs.share();
    m_checkpoints.push_back({m_events.size(), m_last});
}

void Trace::setTraffic(RequestTotals totals, std::shared_ptr<const TrafficLog> log)
{
    m_requests = totals;
    m_traffic = std::move(log);
}

Frame Trace::frameAfter(std::size_t played) const
{
    assert(played <= m_events.size());
    const Checkpoint& checkpoint =
        *std::prev(std::ranges::upper_bound(m_checkpoints, played, {}, &Checkpoint::played));
    Frame frame = checkpoint.frame;
    for (std::size_t index = checkpoint.played; index < played; ++index) {
        apply(frame, m_events[index]);
    }
    return frame;
}

std::size_t Trace::eventCountAt(Time time) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(m_events, time, {}, &Event::at) -
                                    m_events.begin());
}

} // namespace rollscope::kubernetes
