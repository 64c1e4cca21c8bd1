#include "model/kubernetes/trace/trace.h"

#include <algorithm>
#include <cassert>

namespace rollscope::kubernetes {

Trace::Trace(Frame start) : m_last(std::move(start))
{
    m_checkpoints.push_back({0, m_last});
}

const Event& Trace::append(Time at, std::optional<EventId> cause, Change change)
{
    const auto id = static_cast<EventId>(m_events.size());
    const Event& event = m_events.emplace_back(Event{id, at, cause, std::move(change)});
    apply(m_last, event);

    // Space checkpoints by the size of a frame, so their memory stays proportional to the events'.
    // The events before t = 0 are never replayed.
    const std::size_t rows =
        m_last.pods.size() + m_last.nodes.size() + m_last.revisions.size() + m_last.objects.size();
    if (at >= 0s && m_events.size() - m_checkpoints.back().played >= 256 + 5 * rows) {
        m_checkpoints.push_back({m_events.size(), m_last});
    }
    return event;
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

std::size_t Trace::playedBy(Time time) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(m_events, time, {}, &Event::at) -
                                    m_events.begin());
}

} // namespace rollscope::kubernetes
