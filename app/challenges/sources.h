#pragma once

#include "app/interview/exercise_source.h"

namespace rollscope {

class WalkthroughSource : public ExerciseSource {
public:
    ExerciseKind kind() const override { return ExerciseKind::Walkthrough; }
    std::vector<Exercise> exercises() const override;
    ExercisePanel* makePanel(const Exercise& exercise, ExerciseHost& host) const override;
    std::vector<SheetEntry> revisionEntries() const override;
};

class ChallengeSource : public ExerciseSource {
public:
    ExerciseKind kind() const override { return ExerciseKind::Challenge; }
    std::vector<Exercise> exercises() const override;
    ExercisePanel* makePanel(const Exercise& exercise, ExerciseHost& host) const override;
};

} // namespace rollscope
