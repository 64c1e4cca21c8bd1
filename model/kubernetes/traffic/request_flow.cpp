#include "model/kubernetes/traffic/request_flow.h"

#include "model/base/limits.h"
#include "model/kubernetes/cluster/ports.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace rollscope::kubernetes {

namespace {

constexpr std::int64_t maxOpenRequests = 4'000'000;
constexpr std::int64_t triesBetweenChecks = 4096;

constexpr auto endsLater = [](const auto& one, const auto& other) { return one.ends > other.ends; };

/// Whether the nth request fails. A golden-ratio sequence spreads failures evenly, with no period
/// that could line up with round robin.
bool isAmongFailures(std::uint32_t nth, double errorRate)
{
    constexpr std::uint32_t goldenStep = 0x9E3779B9;
    return std::ldexp(nth * goldenStep, -32) < errorRate;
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

double RequestArrivals::countBefore(Time time) const
{
    return m_next < time ? toSeconds(time - m_next) * m_perSecond : 0;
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
    offerSlot(pod.id);
    m_recorder.markPod(pod.id, m_now, activeOn(pod.id));
}

void RequestFlow::begin(const Frame& frame)
{
    m_now = -m_settings.requestTime;
    m_arrivals.setRate(0s, frame.simulator.requestsPerSecond);
    m_arrivals.rewindTo(m_now);
    playUntil(0s);

    // Only what a Pod holds now is counted. An overloaded Service has no steady queue to start
    // from.
    m_queue.clear();
    m_tries = 0;
    m_recorder = {};
    for (const Pod& pod : frame.pods) {
        if (const int active = activeOn(pod.id); active > 0) {
            for (int request = 0; request < active; ++request) {
                m_recorder.arrived();
                m_recorder.sent(pod.owner);
            }
            m_recorder.loadChanged(pod.id, pod.owner, active, active);
            m_recorder.markPod(pod.id, m_now, active);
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
    std::ranges::stable_sort(lost, {}, &Request::arrived);
    for (const Request& request : lost) {
        giveUpOrRetry(request, exited.revision, TryOutcome::Cut);
    }
    m_recorder.loadChanged(pod, exited.revision, -active, 0);
    m_recorder.interrupted({m_now, pod, active});
}

void RequestFlow::endInstant(const Frame& frame)
{
    m_arrivals.setRate(m_now, frame.simulator.requestsPerSecond);
    dispatch();
    m_recorder.mark(m_now, queued());
}

void RequestFlow::playUntil(Time time)
{
    requireWithinLimit(static_cast<double>(m_tries) + m_arrivals.countBefore(time));
    while (m_now < time) {
        dispatch();
        if (m_now == m_recorder.intervalEnd()) {
            m_recorder.beginNextInterval(queued());
        }
        admitDue();
        m_now = std::min({time, m_recorder.intervalEnd(), m_arrivals.next(), nextTimeout(),
                          m_endings.empty() ? never : m_endings.top().first});
        finishDue();
    }
}

int RequestFlow::activeOn(PodId pod) const
{
    return indexOf(pod) < m_backends.size()
               ? static_cast<int>(m_backends[indexOf(pod)].active.size())
               : 0;
}

void RequestFlow::finishDue()
{
    for (; !m_endings.empty() && m_endings.top().first <= m_now; m_endings.pop()) {
        const PodId pod = m_endings.top().second;
        Backend& server = backend(pod);
        // Skip stale entries: the request was cut, or its process hangs.
        if (server.isHung || server.active.empty() || server.active.front().ends > m_now) {
            continue;
        }
        std::ranges::pop_heap(server.active, endsLater);
        const Request request = server.active.back();
        server.active.pop_back();

        const Time firstToken =
            request.since + withColdSlowdown(m_settings.firstToken, request, server);
        m_recorder.served(server.revision,
                          {m_now - request.arrived, firstToken - request.arrived,
                           toSeconds(m_now - firstToken) / std::max(m_settings.tokens - 1, 1)});
        m_recorder.loadChanged(pod, server.revision, -1, activeOn(pod));
        offerSlot(pod);
    }
}

void RequestFlow::admitDue()
{
    for (; m_arrivals.next() <= m_now; m_arrivals.advance()) {
        m_recorder.arrived();
        enqueue({m_now});
        dispatch();
    }
}

/// Serves the queue from its head, until a request has to wait.
void RequestFlow::dispatch()
{
    while (!m_queue.empty()) {
        const std::optional<PodId> pod = nextInRotation();
        if (!pod && m_routed > 0 && nextTimeout() > m_now) {
            return;
        }
        const Request request = m_queue.front();
        m_queue.pop_front();
        if (pod) {
            send(request, *pod);
            offerSlot(*pod);
        } else {
            giveUpOrRetry(request, std::nullopt, TryOutcome::Failed);
        }
    }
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

void RequestFlow::offerSlot(PodId pod)
{
    Backend& server = backend(pod);
    const bool isFull = m_settings.podConcurrency && activeOn(pod) >= *m_settings.podConcurrency;
    if (server.isRouted && !server.isInRotation && !isFull) {
        server.isInRotation = true;
        m_rotation.push_back(pod);
    }
}

void RequestFlow::send(Request request, PodId pod)
{
    Backend& server = backend(pod);
    m_recorder.sent(server.revision);
    const bool isTaken = server.answer == Answer::Served || server.answer == Answer::Hangs ||
                         (server.answer == Answer::Errors &&
                          !isAmongFailures(++m_requestsToFaultyPods, server.errorRate));
    if (!isTaken) {
        giveUpOrRetry(request, server.revision, TryOutcome::Failed);
        return;
    }
    request.since = m_now;
    request.isSlow = server.isCold;
    request.ends = m_now + withColdSlowdown(m_settings.requestTime, request, server);
    server.active.push_back(request);
    std::ranges::push_heap(server.active, endsLater);
    m_endings.emplace(request.ends, pod);
    m_recorder.loadChanged(pod, server.revision, 1, activeOn(pod));
}

void RequestFlow::giveUpOrRetry(Request request, TargetRevision revision, TryOutcome outcome)
{
    if (request.retries == m_settings.retries) {
        m_recorder.recordError(revision, outcome);
        return;
    }
    m_recorder.recordError(revision, TryOutcome::Retried);
    ++request.retries;
    enqueue(request);
}

void RequestFlow::enqueue(Request request)
{
    request.since = m_now;
    m_queue.push_back(request);
    if (++m_tries % triesBetweenChecks == 0) {
        m_checkCancelled();
        requireWithinLimit(static_cast<double>(m_tries));
    }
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
               ? m_queue.front().since + *m_settings.queueTimeout
               : never;
}

void RequestFlow::requireWithinLimit(double requests) const
{
    const Place& place = m_settings.tree.place();
    if (requests > static_cast<double>(limits::requests)) {
        throw InputError(place, fmt::format("the run exceeds its limit of {} requests, retries "
                                            "included; lower \"requestsPerSecond\" or set an "
                                            "earlier \"until\"",
                                            limits::requests));
    }
    if (m_recorder.totals().unfinished > maxOpenRequests) {
        throw InputError(place, fmt::format("the run exceeds its limit of {} requests active or "
                                            "queued at once, at {}; lower \"requestsPerSecond\" "
                                            "or set \"queueTimeoutSeconds\"",
                                            maxOpenRequests, clockText(m_now)));
    }
}

} // namespace rollscope::kubernetes
