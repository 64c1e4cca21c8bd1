#pragma once

#include "model/base/time.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/traffic/traffic_recorder.h"

#include <queue>

#include <cstdint>
#include <deque>
#include <functional>
#include <map>

namespace rollscope::kubernetes {

/// Above one request in each millisecond of the clock, they are played in batches.
inline constexpr double maxUnbatchedRequestsPerSecond = 1000;

/// Evenly spaced requests. The first comes at once, and so does the first at each new rate.
class RequestArrivals {
public:
    /// `never` at a rate of 0.
    Time next() const { return m_next; }
    void advance();
    void setRate(Time now, double perSecond);
    /// Rewinds to the first arrival after this time, assuming a constant rate.
    void rewindTo(Time time);
    /// Advances past all that come before this time, and returns their number.
    int takeArrivalsBefore(Time time);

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
///
/// Under heavy traffic, and late in a long run, it plays batches: all the requests up to the next
/// instant or the end of the log's interval are shared out at once, and are taken to be evenly
/// spread over that time. The work then no longer depends on the rate.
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

    int queued() const { return m_queued; }
    int activeOn(PodId pod) const;
    const TrafficRecorder& recorder() const { return m_recorder; }
    TrafficLog finish() && { return std::move(m_recorder).finish(m_now, queued()); }

private:
    /// One request, or a batch. A batch's requests follow `arrived` and `since` evenly, within
    /// `spread`.
    struct Request {
        Time arrived = 0s;
        Time since = 0s; ///< in the queue, or on its Pod
        Time ends = 0s;  ///< once it is on a Pod: when the next one of the batch ends
        Duration spread = 0s;
        int total = 1;
        int count = 1;   ///< those of `total` that are left, which are the last
        float phase = 0; ///< where in its share of `spread` each one falls
        int retries = 0;
        bool isSlow = false;

        /// How long after the batch's start the first one that is left comes.
        Duration nextOffset() const;
        /// How many of those that are left come by this time after the batch's start.
        int countBy(Duration elapsed) const;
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
        int load = 0;                ///< the requests in `active`
        int room = 0;                ///< how many more it can take in the sharing of that number
        std::int64_t sharing = 0;
    };

    using Ending = std::pair<Time, PodId>;

    Backend& backend(PodId pod) { return m_backends[indexOf(pod)]; }
    void setRate(double perSecond);
    void playBatchesUntil(Time time);
    void finishDueRequests();
    void advanceRequest(PodId pod, Request request, int counted);
    void enqueueDueArrivals();
    void dispatch();
    void distributeQueueToPods(Time from);
    int sendShare(PodId pod, int share, Time from);
    int roomOn(Backend& server, Duration period);
    Request takeFromQueue(int most);
    int failuresAmong(const Request& request, const Backend& server);
    double nextPhase();
    std::optional<PodId> nextInRotation();
    void addToRotationIfFree(PodId pod);
    int send(Request request, PodId pod);
    void giveUpOrRetry(Request request, TargetRevision revision, TryOutcome outcome);
    void enqueue(Request request);
    static Duration withColdSlowdown(Duration duration, const Request& request,
                                     const Backend& server);
    Time nextTimeout() const;
    void countWork();

    const TrafficSettings& m_settings;
    std::function<void()> m_checkCancelled;
    Time m_now = 0s;
    RequestArrivals m_arrivals;
    std::vector<Backend> m_backends;
    int m_routed = 0;
    std::deque<PodId> m_rotation; ///< round robin, over the routed Pods that have a free slot
    std::deque<Request> m_queue;
    std::priority_queue<Ending, std::vector<Ending>, std::greater<>> m_endings;
    int m_queued = 0;
    bool m_playsBatches = false;
    std::int64_t m_work = 0; ///< requests or batches that were queued or sent
    std::int64_t m_sharings = 0;
    /// By the number of retries, so that a retry fails as often as a first try.
    std::map<int, std::uint32_t> m_triesOfFaultyPods;
    std::uint32_t m_phases = 0;
    TrafficRecorder m_recorder;
};

} // namespace rollscope::kubernetes
