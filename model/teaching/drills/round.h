#pragma once

#include "model/teaching/drills/exercise.h"
#include "model/teaching/drills/progress.h"

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace rollscope::teaching {

inline constexpr std::chrono::minutes roundLength{20};

/// An exercise in a sitting, and how it went.
struct ExerciseTurn {
    Exercise exercise;
    std::optional<ExerciseResult> result; ///< nothing if it was skipped
    SheetEntry entry;
};

/// What was last missed or needed hints, longest ago first: drills, and those of `listed`.
std::vector<Exercise> exercisesToRevisit(std::span<const Exercise> listed,
                                         const InterviewProgress& progress);

/// As many walkthroughs, drills and challenges as fill a round. Of each kind it takes first what is
/// to be revisited, then what is new, then what went well.
std::vector<Exercise> planRound(std::span<const Exercise> listed, const InterviewProgress& progress,
                                std::uint32_t seed);

} // namespace rollscope::teaching
