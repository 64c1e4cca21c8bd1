#pragma once

#include "model/base/ids.h"
#include "model/base/time.h"
#include "model/kubernetes/trace/request_totals.h"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace rollscope::kubernetes {

/// What became of the tries that went to one revision, over some stretch of time.
struct RequestCounts {
    std::int64_t sent = 0;
    std::int64_t served = 0;
    std::int64_t failed = 0;
    std::int64_t cut = 0;
    std::int64_t retried = 0; ///< failed or cut, and tried again
    int active = 0;           ///< at the end of the stretch

    // Sums over the served, in seconds. The first two count from the request's arrival.
    double latency = 0;
    double firstToken = 0;
    double tokenGap = 0;

    std::int64_t errors() const { return failed + cut + retried; }
    /// Lengthens the stretch by the one that follows it.
    void extend(const RequestCounts& later);
};

/// The revision that a try went to; nothing if no ReplicaSet's Pod took it.
using Recipient = std::optional<ReplicaSetId>;

struct TrafficInterval {
    std::map<Recipient, RequestCounts> revisions;
    int queued = 0; ///< at its end

    void extend(const TrafficInterval& later);
};

/// Where all requests stood at one time.
struct TrafficMark {
    Time at = 0s;
    RequestTotals totals;
    int queued = 0;
};

struct PodLoad {
    Time at = 0s;
    int active = 0;
};

/// A container exited with requests still active. Each is retried, or counts as cut.
struct Interruption {
    Time at = 0s;
    PodId pod{};
    int requests = 0;
};

/// Intervals of one length, from t = 0.
struct TrafficGrain {
    Duration length = 1s;
    std::span<const TrafficInterval> intervals;
};

/// The requests of one track, as counts. Its size follows the events, and not the requests.
struct TrafficLog {
    /// It doubles whenever the run would need more than `mostIntervals`.
    Duration intervalLength = 1s;
    static constexpr std::size_t mostIntervals = 1024;

    std::vector<TrafficInterval> intervals; ///< from t = 0; the last may be short
    /// The intervals as they stood before each doubling, the shortest first.
    std::vector<std::vector<TrafficInterval>> finer;
    std::vector<TrafficMark> marks; ///< at the end of each instant and of each interval
    std::map<PodId, std::vector<PodLoad>> loads;
    std::vector<Interruption> interruptions;

    /// The shortest intervals that reach that far: those of a run that ended there.
    TrafficGrain grainUntil(Time time) const;
    /// Exact at an instant that has events; else as at the end of the last interval.
    TrafficMark markAt(Time time) const;
    int activeOn(PodId pod, Time time) const;
    /// The requests that this Pod's container took with it when it exited at that time.
    int interruptedOn(PodId pod, Time time) const;
};

} // namespace rollscope::kubernetes
