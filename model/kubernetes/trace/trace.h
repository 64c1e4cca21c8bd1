#pragma once

#include "model/base/layers.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/trace/event.h"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace rollscope::kubernetes {

/// Counts requests by their last try: arrived = completed + failed + cut + unfinished.
struct RequestTotals {
    std::int64_t arrived = 0;
    std::int64_t completed = 0;
    std::int64_t failed = 0; ///< no Pod took it, or it got an error
    std::int64_t cut = 0;    ///< its container exited first
    std::int64_t unfinished = 0;
    std::int64_t retries = 0;
    std::int64_t interrupted = 0; ///< tries that were cut, retried or not

    std::int64_t harmed() const { return failed + cut; }
};

struct TrafficLog;

/// Probes in a row, one period apart, that all got the same answer.
struct ProbeRun {
    Time first = 0s;
    std::int64_t count = 1;
    bool passed = false;
    ProbeFault fault{}; ///< if they failed
    bool operator==(const ProbeRun&) const = default;
};

using ProbeKey = std::tuple<PodId, int, ProbeKind>;

/// Probe results by Pod, container and kind. Probes that change no state are not events.
using ProbeLog = std::map<ProbeKey, std::vector<ProbeRun>>;

/// The events of one track from t = 0, with checkpoints from which any frame can be rebuilt.
class Trace {
public:
    /// References into the last frame follow `append` only if `start` is not a copy of a
    /// checkpoint.
    explicit Trace(Frame start);

    /// Appends an event and applies it to the last frame.
    const Event& append(Event event);
    /// Applies an event from before t = 0 to the last frame. It is never replayed, so is not kept.
    void applySetup(const Event& event) { apply(m_last, event); }
    /// Advances the last frame's clock.
    void advanceTo(Time time) { m_last.now = time; }
    void setTraffic(RequestTotals totals, std::shared_ptr<const TrafficLog> log);
    void setProbes(ProbeLog probes) { m_probes = std::move(probes); }

    const Track& track() const { return m_last.track(); }
    std::span<const Event> events() const { return m_events; }
    const Event& operator[](EventId id) const { return m_events[indexOf(id)]; }
    Time end() const { return m_last.now; }

    /// The cluster at t = 0, before the events of that instant.
    const Frame& firstFrame() const { return m_checkpoints.front().frame; }
    /// The final state. Its tables contain every Pod and ReplicaSet of the run, even removed ones.
    const Frame& lastFrame() const { return m_last; }
    Frame takeLastFrame() && { return std::move(m_last); }

    /// The cluster after this many events, with its clock at the last of them.
    Frame frameAfter(std::size_t played) const;
    Frame frameBefore(EventId id) const { return frameAfter(indexOf(id)); }
    /// How many events have happened by the end of an instant.
    std::size_t eventCountAt(Time time) const;

    /// These return nullopt and null for a track without traffic.
    const std::optional<RequestTotals>& requests() const { return m_requests; }
    const TrafficLog* traffic() const { return m_traffic.get(); }
    const ProbeLog& probes() const { return m_probes; }

private:
    struct Checkpoint {
        std::size_t played = 0;
        Frame frame;
    };

    void addCheckpoint();

    std::vector<Event> m_events;
    std::vector<Checkpoint> m_checkpoints;
    Frame m_last;
    std::optional<RequestTotals> m_requests;
    std::shared_ptr<const TrafficLog> m_traffic;
    ProbeLog m_probes;
};

/// Calls `visit(frame)` at the end of t = 0 and of each later instant that has events.
template <typename Visitor>
void forEachInstant(const Trace& trace, Visitor visit)
{
    Frame frame = trace.firstFrame();
    for (const Event& event : trace.events()) {
        if (event.at > frame.now) {
            visit(std::as_const(frame));
        }
        apply(frame, event);
    }
    visit(std::as_const(frame));
}

} // namespace rollscope::kubernetes
