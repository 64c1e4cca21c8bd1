#pragma once

#include "app/teaching/interview/exercise_panel.h"

#include <memory>
#include <vector>

namespace rollscope::app {

/// One kind of exercise.
class ExerciseSource {
public:
    virtual ~ExerciseSource() = default;

    virtual ExerciseKind kind() const = 0;
    /// In the order of the Interview page. Nothing is simulated.
    virtual std::vector<Exercise> exercises() const = 0;
    /// The caller owns it. Throws InputError if the exercise cannot be read.
    virtual ExercisePanel* makePanel(const Exercise& exercise, ExerciseHost& host) const = 0;
    /// What the revision sheet prints of this kind, if anything. It may simulate.
    virtual std::vector<SheetEntry> revisionEntries() const { return {}; }
};

/// The kinds whose exercises can be listed, which drills cannot: they have no end.
using ExerciseSources = std::vector<std::unique_ptr<const ExerciseSource>>;

} // namespace rollscope::app
