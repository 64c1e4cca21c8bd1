#pragma once

#include "model/trace/trace.h"

#include <optional>

namespace rollscope {

/// A command that turned traffic back to an earlier version, by whatever means.
struct Rollback {
    Time began = 0s;
    /// Until the abandoned version gets no more requests; nothing if it gets them to the end.
    std::optional<Duration> took;
};

/// What a track's way of releasing cost, over all the Deployments that traffic is meant for.
struct TrackCosts {
    Duration downtime = 0s; ///< with no Ready Pod among those that traffic is meant for
    int startingPods = 0;   ///< desired at t = 0, by the Deployments that had the traffic
    int peakPods = 0;       ///< on nodes, terminating ones too
    std::optional<RequestTotals> requests;
    int hungRequests = 0; ///< those of the unfinished that will never get an answer
    bool hasRelease = false;
    /// From the first change until the new version has taken over. After a rollback, it is that
    /// of the release which was abandoned.
    std::optional<Duration> timeToFinish;
    std::optional<Rollback> rollback; ///< the last
    bool hasFailedUndo = false;

    int extraPods() const { return std::max(peakPods - startingPods, 0); }
};

TrackCosts costsOf(const Trace& trace);
/// The times and the Pods alone, once `past` has been played and the clock has reached `now`.
TrackCosts costsSoFar(const Trace& trace, std::span<const Event> past, Time now);

} // namespace rollscope
