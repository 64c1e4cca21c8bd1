#pragma once

#include "model/base/time.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/traffic/traffic_recorder.h"

#include <queue>

#include <cstdint>
#include <deque>
#include <functional>

namespace rollscope::kubernetes {

/// Evenly spaced requests. The first comes at once, and so does the first at each new rate.
class RequestArrivals {
public:
    /// `never` at a rate of 0.
    Time next() const { return m_next; }
    void advance();
    void setRate(Time now, double perSecond);
    /// Rewinds to the first arrival after this time, assuming a constant rate.
    void rewindTo(Time time);
    /// About how many are still to come before this time.
    double countBefore(Time time) const;

private:
    double m_perSecond = 0;
    Time m_since = 0s;
    std::int64_t m_count = 0;
    Time m_next = never;
};

/// Plays requests between the instants of a simulation, while the cluster stands still.
///
/// At one time, requests finish first, then the instant's events happen, then waiting requests
/// find their Pods, and last new ones arrive.
class RequestFlow {
public:
    /// Calls `checkCancelled` periodically. It may throw to abort the run.
    RequestFlow(const TrafficSettings& settings, std::function<void()> checkCancelled);

    /// Updates whether the gateway routes to a Pod, and how the Pod would answer.
    void observe(const Frame& frame, const Pod& pod);
    /// Starts the requests that steady traffic would have in flight at t = 0 on the observed Pods.
    void begin(const Frame& frame);
    /// A container has exited. If requests need it, those on its Pod are cut.
    void interrupt(PodId pod, int container);
    /// Call this after all events at the current time have been applied.
    void endInstant(const Frame& frame);
    void playUntil(Time time);

    int queued() const { return static_cast<int>(m_queue.size()); }
    int activeOn(PodId pod) const;
    const TrafficRecorder& recorder() const { return m_recorder; }
    TrafficLog finish() && { return std::move(m_recorder).finish(m_now, queued()); }

private:
    struct Request {
        Time arrived = 0s;
        Time since = 0s; ///< in the queue, or on its Pod
        Time ends = 0s;  ///< once it is on a Pod
        int retries = 0;
        bool isSlow = false;
    };

    /// The state of a Pod that matters to requests.
    struct Backend {
        TargetRevision revision;
        const ImageBehaviour* image = nullptr;
        std::vector<int> path; ///< the containers that a request needs
        Answer answer = Answer::Refused;
        double errorRate = 0; ///< for Answer::Errors
        bool isCold = false;
        bool isHung = false;
        bool isRouted = false;
        bool isInRotation = false;
        std::vector<Request> active; ///< a heap, with the first to end on top
    };

    using Ending = std::pair<Time, PodId>;

    Backend& backend(PodId pod) { return m_backends[indexOf(pod)]; }
    void finishDue();
    void admitDue();
    void dispatch();
    std::optional<PodId> nextInRotation();
    void offerSlot(PodId pod);
    void send(Request request, PodId pod);
    void giveUpOrRetry(Request request, TargetRevision revision, TryOutcome outcome);
    void enqueue(Request request);
    static Duration withColdSlowdown(Duration duration, const Request& request,
                                     const Backend& server);
    Time nextTimeout() const;
    void requireWithinLimit(double requests) const;

    const TrafficSettings& m_settings;
    std::function<void()> m_checkCancelled;
    Time m_now = 0s;
    RequestArrivals m_arrivals;
    std::vector<Backend> m_backends;
    int m_routed = 0;
    std::deque<PodId> m_rotation; ///< round robin, over the routed Pods that have a free slot
    std::deque<Request> m_queue;
    std::priority_queue<Ending, std::vector<Ending>, std::greater<>> m_endings;
    std::int64_t m_tries = 0;
    std::uint32_t m_requestsToFaultyPods = 0;
    TrafficRecorder m_recorder;
};

} // namespace rollscope::kubernetes
