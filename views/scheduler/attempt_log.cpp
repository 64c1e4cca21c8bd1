#include "views/scheduler/attempt_log.h"

#include <algorithm>

namespace rollscope::views {

AttemptLog::AttemptLog(const Trace& trace)
{
    for (const PodId pod : trace.firstFrame().pendingPods) {
        if (trace.firstFrame().pods[pod].unschedulable) {
            m_attempts.push_back({pod, std::nullopt, 0s, std::nullopt, {}});
        }
    }
    for (const Event& event : trace.events()) {
        if (const auto* bound = event.as<PodBound>(); bound && bound->feasibleNodes > 0) {
            m_attempts.push_back({bound->pod, event.id, event.at, bound->node, bound->firstNode});
        } else if (const auto* failed = event.as<PodUnschedulable>()) {
            m_attempts.push_back({failed->pod, event.id, event.at, std::nullopt, {}});
        }
    }
}

std::size_t AttemptLog::madeBy(std::size_t played) const
{
    const auto next = std::ranges::upper_bound(m_attempts, played, {}, &LoggedAttempt::played);
    return static_cast<std::size_t>(next - m_attempts.begin());
}

std::optional<std::size_t> AttemptLog::latestOf(PodId pod, std::size_t made) const
{
    for (std::size_t index = made; index-- > 0;) {
        if (m_attempts[index].pod == pod) {
            return index;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> AttemptLog::featuredIn(const Story& story, std::size_t step,
                                                  int track) const
{
    const Step& told = story.steps()[step];
    std::optional<std::size_t> featured;
    for (const Event& event : story.eventsOf(step, track)) {
        const std::size_t index = madeBy(indexOf(event.id));
        const bool isSubject = told.position.track == track && told.subject == event.id;
        if (index < size() && m_attempts[index].event == event.id && (!featured || isSubject)) {
            featured = index;
        }
    }
    return featured;
}

std::size_t stepOfAttempt(const Story& story, int track, const LoggedAttempt& attempt)
{
    return attempt.event ? story.stepOf(track, *attempt.event) : 0;
}

} // namespace rollscope::views
