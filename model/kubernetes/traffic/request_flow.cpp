#include "model/kubernetes/traffic/request_flow.h"

#include "model/base/limits.h"
#include "model/kubernetes/cluster/ports.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

namespace rollscope::kubernetes {

namespace {

/// After this many tries, the rest of a run is played in batches.
constexpr std::int64_t mostSingleWork = 2'000'000;
/// With the limit of open requests, this keeps every count within an int.
constexpr Duration longestBatch = 500s;
constexpr int maxOpenRequests = 1'000'000'000;
constexpr std::int64_t workBetweenChecks = 4096;

constexpr auto endsLater = [](const auto& one, const auto& other) { return one.ends > other.ends; };

/// A golden-ratio sequence covers 0 to 1 evenly, with no period that could line up with round
/// robin.
double evenlySpread(std::uint32_t nth)
{
    constexpr std::uint32_t goldenStep = 0x9E3779B9;
    return std::ldexp(nth * goldenStep, -32);
}

} // namespace

void RequestArrivals::advance()
{
    // Counting from the last change of rate keeps rounding from adding up.
    const double milliseconds = static_cast<double>(++m_count) * 1000 / m_perSecond;
    const bool isBeyondAnyRun = milliseconds / 1000 > 2 * toSeconds(limits::simulatedTime);
    m_next = isBeyondAnyRun
                 ? never
                 : m_since + Duration(static_cast<std::int64_t>(std::floor(milliseconds)));
}

void RequestArrivals::setRate(Time now, double perSecond)
{
    if (perSecond != m_perSecond) {
        m_perSecond = perSecond;
        m_since = now;
        m_count = 0;
        m_next = perSecond > 0 ? now : never;
    }
}

void RequestArrivals::rewindTo(Time time)
{
    if (m_perSecond > 0 && time < m_since) {
        m_count = static_cast<std::int64_t>(std::floor(toSeconds(time - m_since) * m_perSecond));
        advance();
    }
}

int RequestArrivals::takeArrivalsBefore(Time time)
{
    const std::int64_t first = m_count;
    if (m_next < time) {
        // Start just short of it, so that advance() decides the rounding.
        const auto nearly = static_cast<std::int64_t>(toSeconds(time - m_since) * m_perSecond) - 2;
        m_count = std::max(m_count, nearly);
    }
    while (m_next < time) {
        advance();
    }
    return static_cast<int>(m_count - first);
}

Duration RequestFlow::Request::nextOffset() const
{
    const double share = (total - count + static_cast<double>(phase)) / total;
    return Duration(static_cast<std::int64_t>(share * static_cast<double>(spread.count())));
}

int RequestFlow::Request::countBy(Duration elapsed) const
{
    if (elapsed < nextOffset()) {
        return 0;
    }
    if (elapsed >= spread) {
        return count;
    }
    const double share = toSeconds(elapsed + 1ms) / toSeconds(spread);
    const auto due = static_cast<int>(std::ceil(share * total - static_cast<double>(phase)));
    return std::clamp(due - (total - count), 1, count);
}

RequestFlow::RequestFlow(const TrafficSettings& settings, std::function<void()> checkCancelled)
    : m_settings(settings), m_checkCancelled(std::move(checkCancelled))
{
}

void RequestFlow::observe(const Frame& frame, const Pod& pod)
{
    m_backends.resize(frame.pods.size());
    Backend& known = backend(pod.id);
    const Program& program = frame.mainProgramOf(pod);
    m_routed += (frame.isRouted(pod) ? 1 : 0) - (known.isRouted ? 1 : 0);
    known.revision = pod.owner;
    known.image = program.image;
    const Service* service = entryService(frame);
    const Response response = responseOf(frame, pod, service);
    known.path = requestPath(frame, pod, service);
    known.answer = response.answer;
    known.errorRate = frame.programOf(pod, response.container).image->errorRate;
    known.isCold = program.process == Process::Cold;
    known.isHung = program.hung;
    known.isRouted = frame.isRouted(pod);
    addToRotationIfFree(pod.id);
    m_recorder.samplePodLoad(pod.id, m_now, activeOn(pod.id));
}

void RequestFlow::begin(const Frame& frame)
{
    setRate(frame.simulator.requestsPerSecond);
    m_now = -m_settings.requestTime;
    m_arrivals.rewindTo(m_now);
    playUntil(0s);

    // Only what a Pod holds now is counted. An overloaded Service has no steady queue to start
    // from.
    m_queue.clear();
    m_queued = 0;
    m_recorder = {};
    for (const Pod& pod : frame.pods) {
        if (const int active = activeOn(pod.id); active > 0) {
            m_recorder.arrived(active);
            m_recorder.sent(pod.owner, active);
            m_recorder.loadChanged(pod.id, pod.owner, active, active);
            m_recorder.samplePodLoad(pod.id, m_now, active);
        }
    }
}

void RequestFlow::interrupt(PodId pod, int container)
{
    const int active = activeOn(pod);
    if (active == 0 || std::ranges::count(backend(pod).path, container) == 0) {
        return;
    }
    Backend& exited = backend(pod);
    std::vector<Request> lost = std::exchange(exited.active, {});
    exited.load = 0;
    std::ranges::stable_sort(lost, {}, &Request::arrived);
    for (const Request& request : lost) {
        giveUpOrRetry(request, exited.revision, TryOutcome::Cut);
    }
    m_recorder.loadChanged(pod, exited.revision, -active, 0);
    m_recorder.interrupted({m_now, pod, active});
}

void RequestFlow::endInstant(const Frame& frame)
{
    setRate(frame.simulator.requestsPerSecond);
    dispatch();
    m_recorder.sampleTotals(m_now, queued());
}

void RequestFlow::setRate(double perSecond)
{
    m_arrivals.setRate(m_now, perSecond);
    m_playsBatches |= perSecond > maxUnbatchedRequestsPerSecond;
}

void RequestFlow::playUntil(Time time)
{
    while (m_now < time) {
        dispatch();
        if (m_now == m_recorder.intervalEnd()) {
            m_recorder.beginNextInterval(queued());
        }
        const Time end = std::min(time, m_recorder.intervalEnd());
        m_playsBatches |= m_work > mostSingleWork;
        if (m_playsBatches) {
            playBatchesUntil(std::min(end, m_now + longestBatch));
            continue;
        }
        enqueueDueArrivals();
        m_now = std::min({end, m_arrivals.next(), nextTimeout(),
                          m_endings.empty() ? never : m_endings.top().first});
        finishDueRequests();
    }
}

void RequestFlow::playBatchesUntil(Time time)
{
    const Time from = std::exchange(m_now, time);
    if (const int count = m_arrivals.takeArrivalsBefore(time); count > 0) {
        m_recorder.arrived(count);
        m_queue.push_back({from, from, from, time - from, count, count});
        m_queued += count;
    }
    finishDueRequests();
    distributeQueueToPods(from);
    if (m_recorder.totals().unfinished > maxOpenRequests) {
        throw InputError(m_settings.tree.place(),
                         fmt::format("the run exceeds its limit of {} requests active or queued "
                                     "at once, at {}; lower \"requestsPerSecond\" or set "
                                     "\"queueTimeoutSeconds\"",
                                     maxOpenRequests, clockText(m_now)));
    }
}

int RequestFlow::activeOn(PodId pod) const
{
    return indexOf(pod) < m_backends.size() ? m_backends[indexOf(pod)].load : 0;
}

void RequestFlow::finishDueRequests()
{
    while (!m_endings.empty() && m_endings.top().first <= m_now) {
        const PodId pod = m_endings.top().second;
        m_endings.pop();
        Backend& server = backend(pod);
        // Skip stale entries: the request was cut, or its process hangs.
        if (server.isHung || server.active.empty() || server.active.front().ends > m_now) {
            continue;
        }
        std::ranges::pop_heap(server.active, endsLater);
        const Request request = server.active.back();
        server.active.pop_back();
        server.load -= request.count;
        advanceRequest(pod, request, request.count);
        addToRotationIfFree(pod);
    }
}

/// Counts those of a batch that have ended by now, and leaves the rest on the Pod. `counted` of
/// them were in the recorded load.
void RequestFlow::advanceRequest(PodId pod, Request request, int counted)
{
    Backend& server = backend(pod);
    const Duration takes = withColdSlowdown(m_settings.requestTime, request, server);
    // A single request holds its slot until finishDueRequests, even if it takes no time.
    const bool canEnd = !server.isHung && (m_playsBatches || counted > 0);
    if (const int ended = canEnd ? request.countBy(m_now - request.since - takes) : 0; ended > 0) {
        const Duration waited = request.since - request.arrived;
        const Duration firstToken = withColdSlowdown(m_settings.firstToken, request, server);
        m_recorder.served(server.revision,
                          {waited + takes, waited + firstToken,
                           toSeconds(takes - firstToken) / std::max(m_settings.tokens - 1, 1)},
                          ended);
        request.count -= ended;
    }
    if (request.count > 0) {
        request.ends = request.since + takes + request.nextOffset();
        server.load += request.count;
        server.active.push_back(request);
        std::ranges::push_heap(server.active, endsLater);
        m_endings.emplace(request.ends, pod);
    }
    m_recorder.loadChanged(pod, server.revision, request.count - counted, server.load);
}

void RequestFlow::enqueueDueArrivals()
{
    for (; m_arrivals.next() <= m_now; m_arrivals.advance()) {
        m_recorder.arrived(1);
        enqueue({m_now});
        dispatch();
    }
}

/// Serves the queue from its head, until a request has to wait.
void RequestFlow::dispatch()
{
    if (m_playsBatches) {
        distributeQueueToPods(m_now);
        return;
    }
    while (!m_queue.empty()) {
        const std::optional<PodId> pod = nextInRotation();
        if (!pod && m_routed > 0 && nextTimeout() > m_now) {
            return;
        }
        Request request = takeFromQueue(1);
        if (pod) {
            request.since = m_now;
            send(request, *pod);
            addToRotationIfFree(*pod);
        } else {
            giveUpOrRetry(request, std::nullopt, TryOutcome::Failed);
        }
    }
}

/// Serves the queue over the period that ends now, in rounds that give each Pod an equal share.
void RequestFlow::distributeQueueToPods(Time from)
{
    ++m_sharings;
    std::vector<PodId> filled;
    int refused = 0; // by the last Pod, and now at the head of the queue
    while (m_queued > 0 && !m_rotation.empty()) {
        const int pods = static_cast<int>(m_rotation.size());
        const auto [share, extra] = std::div(m_queued, pods);
        for (int turn = 0; turn < (share > 0 ? pods : extra); ++turn) {
            const PodId pod = m_rotation.front();
            m_rotation.pop_front();
            Backend& server = backend(pod);
            if (server.isRouted) {
                const int due = std::max(share + (turn < extra ? 1 : 0), refused);
                refused = sendShare(pod, std::min(due, roomOn(server, m_now - from)), from);
            }
            server.isInRotation = server.isRouted && server.room > 0;
            if (server.isInRotation) {
                m_rotation.push_back(pod);
            } else {
                filled.push_back(pod);
            }
        }
        if (share > 0 && refused == 0 && extra < std::ssize(m_rotation)) {
            std::ranges::rotate(m_rotation, m_rotation.begin() + extra);
        }
    }
    for (const PodId pod : filled) {
        addToRotationIfFree(pod);
    }
    while (m_queued > 0 && (m_routed == 0 || nextTimeout() <= m_now)) {
        const Request& first = m_queue.front();
        const int count = m_routed == 0
                              ? first.count
                              : first.countBy(m_now - first.since - *m_settings.queueTimeout);
        giveUpOrRetry(takeFromQueue(count), std::nullopt, TryOutcome::Failed);
    }
}

/// What the Pod refuses is retried on the next one, as it would be if each came alone. Returns
/// how many that is.
int RequestFlow::sendShare(PodId pod, int share, Time from)
{
    std::size_t retried = 0; // batches at the back of the queue
    int refused = 0;
    while (share > 0 && m_queue.size() > retried) {
        countWork();
        Request batch = takeFromQueue(share);
        share -= batch.count;
        batch.arrived = std::min(batch.arrived, from);
        batch.since = from;
        batch.spread = m_now - from;
        batch.phase = static_cast<float>(nextPhase());
        const std::size_t waiting = m_queue.size();
        backend(pod).room -= send(batch, pod);
        retried += m_queue.size() - waiting;
    }
    for (; retried > 0; --retried) {
        refused += m_queue.back().count;
        m_queue.push_front(m_queue.back());
        m_queue.pop_back();
    }
    return refused;
}

/// How many more requests a Pod can take in this period. A slot serves one after another.
int RequestFlow::roomOn(Backend& server, Duration period)
{
    if (std::exchange(server.sharing, m_sharings) != m_sharings) {
        const Duration takes =
            withColdSlowdown(m_settings.requestTime, {.isSlow = server.isCold}, server);
        double room = std::numeric_limits<int>::max();
        if (m_settings.podConcurrency && (takes > 0s || server.isHung)) {
            const double turns =
                server.isHung ? 1 : std::max(toSeconds(period) / toSeconds(takes), 1.0);
            room = std::clamp((*m_settings.podConcurrency - server.load) * turns + nextPhase(), 0.0,
                              room);
        }
        server.room = static_cast<int>(room);
    }
    return server.room;
}

RequestFlow::Request RequestFlow::takeFromQueue(int most)
{
    Request taken = m_queue.front();
    taken.total = taken.count = std::min(taken.count, most);
    m_queued -= taken.count;
    m_queue.front().count -= taken.count;
    if (m_queue.front().count == 0) {
        m_queue.pop_front();
    }
    return taken;
}

std::optional<PodId> RequestFlow::nextInRotation()
{
    while (!m_rotation.empty()) {
        const PodId pod = m_rotation.front();
        m_rotation.pop_front();
        backend(pod).isInRotation = false;
        if (backend(pod).isRouted) {
            return pod;
        }
    }
    return std::nullopt;
}

void RequestFlow::addToRotationIfFree(PodId pod)
{
    Backend& server = backend(pod);
    const bool isFull = m_settings.podConcurrency && activeOn(pod) >= *m_settings.podConcurrency;
    if (server.isRouted && !server.isInRotation && !isFull) {
        server.isInRotation = true;
        m_rotation.push_back(pod);
    }
}

/// Returns how many of them the Pod has taken.
int RequestFlow::send(Request request, PodId pod)
{
    Backend& server = backend(pod);
    m_recorder.sent(server.revision, request.count);
    Request failed = request;
    failed.count = failuresAmong(request, server);
    if (failed.count > 0) {
        giveUpOrRetry(failed, server.revision, TryOutcome::Failed);
    }
    request.total = request.count -= failed.count;
    if (request.count > 0) {
        request.isSlow = server.isCold;
        advanceRequest(pod, request, 0);
    }
    return request.count;
}

int RequestFlow::failuresAmong(const Request& request, const Backend& server)
{
    const int count = request.count;
    if (server.answer != Answer::Errors) {
        return server.answer == Answer::Served || server.answer == Answer::Hangs ? 0 : count;
    }
    const double expected = count * server.errorRate;
    const bool roundsUp =
        evenlySpread(++m_triesOfFaultyPods[request.retries]) < expected - std::floor(expected);
    return static_cast<int>(expected) + (roundsUp ? 1 : 0);
}

double RequestFlow::nextPhase()
{
    return evenlySpread(++m_phases);
}

void RequestFlow::giveUpOrRetry(Request request, TargetRevision revision, TryOutcome outcome)
{
    if (request.retries == m_settings.retries) {
        m_recorder.recordError(revision, outcome, request.count);
        return;
    }
    m_recorder.recordError(revision, TryOutcome::Retried, request.count);
    ++request.retries;
    enqueue(request);
}

void RequestFlow::enqueue(Request request)
{
    request.since = m_now;
    request.spread = 0s;
    m_queue.push_back(request);
    m_queued += request.count;
    countWork();
}

Duration RequestFlow::withColdSlowdown(Duration duration, const Request& request,
                                       const Backend& server)
{
    return request.isSlow ? std::chrono::round<Duration>(duration * server.image->coldSlowdown)
                          : duration;
}

Time RequestFlow::nextTimeout() const
{
    return m_settings.queueTimeout && !m_queue.empty()
               ? m_queue.front().since + m_queue.front().nextOffset() + *m_settings.queueTimeout
               : never;
}

void RequestFlow::countWork()
{
    if (++m_work % workBetweenChecks == 0) {
        m_checkCancelled();
    }
    if (m_work > limits::requestBatches) {
        throw InputError(m_settings.tree.place(),
                         fmt::format("the run exceeds its limit of {} batches of requests at {}; "
                                     "use fewer replicas or retries, or an earlier \"until\"",
                                     limits::requestBatches, clockText(m_now)));
    }
}

} // namespace rollscope::kubernetes
