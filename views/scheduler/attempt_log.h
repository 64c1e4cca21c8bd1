#pragma once

#include "model/explanation/story/story.h"

#include <optional>
#include <span>
#include <vector>

namespace rollscope::views {

struct LoggedAttempt {
    PodId pod{};
    std::optional<EventId> event; ///< nothing for a Pod that was Pending before t = 0
    Time at = 0s;
    std::optional<NodeId> node;
    NodeId firstNode{};

    /// The number of events played when this attempt has been made.
    std::size_t played() const { return event ? indexOf(*event) + 1 : 0; }
};

/// The scheduling attempts recorded in one track, in order.
class AttemptLog {
public:
    AttemptLog() = default;
    explicit AttemptLog(const Trace& trace);

    std::size_t size() const { return m_attempts.size(); }
    const LoggedAttempt& operator[](std::size_t index) const { return m_attempts[index]; }

    /// The number of attempts made after `played` events.
    std::size_t madeBy(std::size_t played) const;
    /// The index of a Pod's latest attempt among the first `made`.
    std::optional<std::size_t> latestOf(PodId pod, std::size_t made) const;
    /// The index of the attempt that is a step's subject, or else of the step's first attempt.
    std::optional<std::size_t> featuredIn(const Story& story, std::size_t step, int track) const;

private:
    std::vector<LoggedAttempt> m_attempts;
};

std::size_t stepOfAttempt(const Story& story, int track, const LoggedAttempt& attempt);

} // namespace rollscope::views
