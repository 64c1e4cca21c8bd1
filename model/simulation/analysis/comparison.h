#pragma once

#include "model/kubernetes/trace/trace.h"

#include <optional>
#include <set>
#include <span>

namespace rollscope::simulation {

/// The Service that a track's requests go to: the first, or without traffic, that of the focus.
/// Null if they go straight to the Pods of the focus.
const Service* trafficService(const Frame& frame);

/// Whether those requests are meant for this ReplicaSet's Pods.
bool takesTraffic(const Frame& frame, const ReplicaSet& replicaSet);

/// The Deployments that the Service selects at t = 0 or after one of the `past` events; if there
/// is none, the focus.
std::set<DeploymentId> trafficDeployments(const Trace& trace, std::span<const Event> past);

/// A command that turned traffic back to an earlier version, by whatever means.
struct Rollback {
    Time began = 0s;
    /// Until the abandoned version gets no more requests; nothing if it gets them to the end.
    std::optional<Duration> took;
};

/// What a track's way of releasing cost, over all the Deployments that traffic is meant for.
struct TrackCosts {
    int startingPods = 0; ///< desired at t = 0, by the Deployments that had the traffic
    int peakOnNodes = 0;  ///< Pods, terminating ones too
    std::optional<RequestTotals> requests;
    int hungRequests = 0; ///< those of the unfinished that will never get an answer
    bool hasRelease = false;
    /// From the first change until the new version has taken over. After a rollback, it is that
    /// of the release which was abandoned.
    std::optional<Duration> timeToFinish;
    std::optional<Rollback> rollback; ///< the last
    bool hasFailedUndo = false;

    int extraPods() const { return std::max(peakOnNodes - startingPods, 0); }
};

TrackCosts costsOf(const Trace& trace);
/// The times and the Pods alone, once `past` has been played and the clock has reached `now`.
TrackCosts costsSoFar(const Trace& trace, std::span<const Event> past, Time now);

} // namespace rollscope::simulation
