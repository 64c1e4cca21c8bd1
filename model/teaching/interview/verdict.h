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

    bool isSolved() const;
};

/// Judges a track by its result, so any answer that works passes. `given` is the run of the
/// unchanged scenario.
ChallengeVerdict judgeChallenge(const Challenge& challenge, const Story& given, const Story& played,
                                int track);

} // namespace rollscope::teaching
