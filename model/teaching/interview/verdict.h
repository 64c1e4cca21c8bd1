#pragma once

#include "model/teaching/interview/challenge.h"

#include <optional>

namespace rollscope::teaching {

struct JudgedTerm {
    std::string text;
    std::string figure; ///< where the run stands: "32 min", "3 of 4"
    bool isMet = false;
};

struct ChallengeVerdict {
    std::vector<JudgedTerm> terms;
    std::optional<std::string> foul; ///< why it does not count, whatever the terms say

    bool isWon() const;
};

/// By the result alone, so that any answer that works wins. `given` is the challenge's own run.
ChallengeVerdict judge(const Challenge& challenge, const Story& given, const Story& played,
                       int track);

} // namespace rollscope::teaching
