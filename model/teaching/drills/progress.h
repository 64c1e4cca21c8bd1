#pragma once

#include "model/base/problem.h"
#include "model/teaching/drills/exercise.h"

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::teaching {

/// The user's results for one exercise.
struct ExerciseRecord {
    ExerciseKind kind = ExerciseKind::Walkthrough;
    std::string id;
    int tries = 0;
    int right = 0; ///< tries that were right without hints
    ExerciseResult last = ExerciseResult::Missed;
    bool operator==(const ExerciseRecord&) const = default;
};

/// Every exercise that has been tried, the most recent last.
class InterviewProgress {
public:
    InterviewProgress() = default;
    explicit InterviewProgress(std::vector<ExerciseRecord> records) : m_records(std::move(records))
    {
    }

    std::span<const ExerciseRecord> records() const { return m_records; }
    /// Null if it has never been tried.
    const ExerciseRecord* find(ExerciseKind kind, std::string_view id) const;
    void add(ExerciseKind kind, const std::string& id, ExerciseResult result);

private:
    std::vector<ExerciseRecord> m_records;
};

/// Throws InputError if the text is damaged, or is of a newer format.
InterviewProgress readProgress(const std::shared_ptr<const SourceText>& source);
std::string progressText(const InterviewProgress& progress);

inline constexpr std::chrono::minutes roundLength{20};

/// An exercise in a practice round, and its result.
struct RoundExercise {
    Exercise exercise;
    std::optional<ExerciseResult> result; ///< nothing if it was skipped
    AnswerSheetEntry entry;
};

/// The drills and `listed` exercises whose last try was wrong or needed hints, oldest first.
std::vector<Exercise> exercisesToRevisit(std::span<const Exercise> listed,
                                         const InterviewProgress& progress);

/// Chooses the exercises of a round. For each kind it prefers those to revisit, then new ones, then
/// those already solved.
std::vector<Exercise> planRound(std::span<const Exercise> listed, const InterviewProgress& progress,
                                std::uint32_t seed);

} // namespace rollscope::teaching
