#pragma once

#include "model/kubernetes/trace/trace.h"

#include <optional>
#include <set>
#include <span>

namespace rollscope::simulation {

/// The Service that receives a track's requests: the first one or, without traffic, the focus
/// workload's. Null if requests go straight to the focus workload's Pods.
const Service* trafficService(const Frame& frame);

/// Whether the track's requests are routed to this revision's Pods.
bool takesTraffic(const Frame& frame, const Revision& revision);

/// The workloads that the Service selects at t = 0 or after one of the `past` events; if there
/// is none, the focus.
std::set<WorkloadId> trafficWorkloads(const Trace& trace, std::span<const Event> past);

/// A change that sent traffic back to an earlier version, by any command.
struct Rollback {
    Time began = 0s;
    /// Until the abandoned version gets no more requests; nothing if it gets them to the end.
    std::optional<Duration> took;
};

/// The cost of a track's release, over all the workloads that receive its traffic.
struct TrackCosts {
    int startingPods = 0; ///< desired at t = 0, by the workloads that had the traffic
    int peakOnNodes = 0;  ///< Pods, terminating ones too
    std::optional<RequestTotals> requests;
    int hungRequests = 0; ///< unfinished requests that will never get an answer
    bool hasRelease = false;
    /// The time from the first change until the new version has taken over. After a rollback, it is
    /// the time of the abandoned release.
    std::optional<Duration> timeToFinish;
    std::optional<Rollback> rollback; ///< the last one
    bool hasFailedUndo = false;

    int extraPods() const { return std::max(peakOnNodes - startingPods, 0); }
};

TrackCosts costsOf(const Trace& trace);
/// Only the times and Pod counts, after the events in `past` and up to `now`.
TrackCosts costsSoFar(const Trace& trace, std::span<const Event> past, Time now);

} // namespace rollscope::simulation
