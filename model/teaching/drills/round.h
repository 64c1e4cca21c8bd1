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

/// An exercise in a practice round, and its result.
struct ExerciseTurn {
    Exercise exercise;
    std::optional<ExerciseResult> result; ///< nothing if it was skipped
    SheetEntry entry;
};

/// The drills and `listed` exercises whose last try was wrong or needed hints, oldest first.
std::vector<Exercise> exercisesToRevisit(std::span<const Exercise> listed,
                                         const InterviewProgress& progress);

/// Chooses the exercises of a round. For each kind it prefers those to revisit, then new ones, then
/// those already solved.
std::vector<Exercise> planRound(std::span<const Exercise> listed, const InterviewProgress& progress,
                                std::uint32_t seed);

} // namespace rollscope::teaching
