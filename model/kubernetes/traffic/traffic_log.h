#pragma once

#include "model/base/ids.h"
#include "model/base/time.h"
#include "model/kubernetes/trace/trace.h"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace rollscope::kubernetes {

/// The results of the tries sent to one revision during a period.
struct RequestCounts {
    std::int64_t sent = 0;
    std::int64_t served = 0;
    std::int64_t failed = 0;
    std::int64_t cut = 0;
    std::int64_t retried = 0; ///< failed or cut, and tried again
    int active = 0;           ///< at the end of the period

    // Sums over the served, in seconds. The first two count from the request's arrival.
    double latency = 0;
    double firstToken = 0;
    double tokenGap = 0;

    std::int64_t errors() const { return failed + cut + retried; }
    /// Adds the counts of the period that follows.
    void extend(const RequestCounts& later);
};

/// The revision that a try went to; nothing if no revision's Pod took it.
using TargetRevision = std::optional<RevisionId>;

struct TrafficInterval {
    std::map<TargetRevision, RequestCounts> revisions;
    int queued = 0; ///< at its end

    void extend(const TrafficInterval& later);
};

/// The request totals at one time.
struct TrafficSample {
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
struct TrafficIntervals {
    Duration length = 1s;
    std::span<const TrafficInterval> intervals;
};

/// Request counts for one track. Its size grows with the number of events, not of requests.
struct TrafficLog {
    /// It doubles whenever the run would need more than `mostIntervals`.
    Duration intervalLength = 1s;
    static constexpr std::size_t mostIntervals = 1024;

    std::vector<TrafficInterval> intervals; ///< from t = 0; the last may be short
    /// The intervals as they stood before each doubling, the shortest first.
    std::vector<std::vector<TrafficInterval>> finer;
    std::vector<TrafficSample> marks; ///< at the end of each instant and of each interval
    std::map<PodId, std::vector<PodLoad>> loads;
    std::vector<Interruption> interruptions;

    /// The finest intervals that cover this time: those that a run ending then would have.
    TrafficIntervals intervalsUntil(Time time) const;
    /// Exact at an instant that has events; else as at the end of the last interval.
    TrafficSample sampleAt(Time time) const;
    int activeOn(PodId pod, Time time) const;
    /// How many requests were cut when this Pod's container exited at this time.
    int interruptedOn(PodId pod, Time time) const;
};

} // namespace rollscope::kubernetes
