#pragma once

#include "model/teaching/interview/challenge.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace rollscope::teaching {

/// Identifies a generated challenge.
struct ChallengeCode {
    std::uint32_t seed = 0; ///< less than DrillCode::seeds

    /// One with another cause.
    ChallengeCode next() const;
    /// "C-7K2Q"
    std::string text() const;
    Exercise exercise() const;
};

/// Reads it as readDrillCode does.
std::optional<ChallengeCode> readChallengeCode(std::string_view text);

/// Draws a cause, names and sizes, and fills them into `pattern`, which is interview/endless.yaml.
/// Throws InputError.
Challenge makeEndlessChallenge(const ChallengeCode& code, const SourceText& pattern);

} // namespace rollscope::teaching
