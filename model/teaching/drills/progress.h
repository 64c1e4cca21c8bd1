#pragma once

#include "model/base/problem.h"
#include "model/teaching/drills/exercise.h"

#include <memory>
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

} // namespace rollscope::teaching
