#pragma once

#include "model/teaching/interview/challenge.h"

#include <optional>

namespace rollscope::teaching {

struct GoalResult {
    std::string text;
    std::string figure; ///< the current value: "32 min", "3 of 4"
    bool isMet = false;
};

struct ChallengeVerdict {
    std::vector<GoalResult> terms;
    std::optional<std::string>
        violation; ///< a broken rule; the answer fails even if every goal is met

    /// When the cluster reaches its last state. Set if that meets the goal by allowed means, even
    /// if the fix is then found unsound.
    std::optional<Time> shownAt;

    bool isSolved() const;
};

/// Judges a track by its result, so any answer that works passes. `given` is the run of the
/// unchanged scenario.
ChallengeVerdict judgeChallenge(const Challenge& challenge, const Story& given, const Story& played,
                                int track);

/// The checklist at a position, without what the run does later.
std::vector<GoalResult> checklistAt(const Challenge& challenge, const Story& played, int track,
                                    const Position& position);

} // namespace rollscope::teaching
