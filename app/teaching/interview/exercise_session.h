#pragma once

#include "model/teaching/drills/progress.h"

#include <QString>

#include <chrono>
#include <functional>
#include <span>
#include <vector>

namespace rollscope::app {

QString exerciseKindLabel(ExerciseKind kind);
/// Its title, and for a drill its code, since a topic has many.
QString exerciseName(const Exercise& exercise);
/// "Skipped" for an empty result.
QString resultLabel(std::optional<ExerciseResult> result);
/// "4 right, 1 with hints, 2 missed, 3 skipped". Counts of zero are omitted.
QString resultCountsText(std::span<const RoundExercise> turns);

using WallClock = std::function<std::chrono::steady_clock::time_point()>;

/// A sequence of exercises, and the user's position in it.
class ExerciseSession {
public:
    enum class Purpose { List, Endless, Round, FromSummary };

    ExerciseSession(Purpose purpose, std::span<const Exercise> exercises, WallClock clock);

    Purpose purpose() const { return m_purpose; }
    RoundExercise& current() { return m_turns[m_index]; }
    /// Up to and including the current one.
    std::vector<RoundExercise> exercisesSoFar() const;
    bool isLastExercise() const;
    /// The time left in a round.
    std::chrono::seconds timeLeft() const;
    /// "2 of 6 · Drill"
    QString positionText() const;

    void advance();

private:
    Purpose m_purpose;
    std::vector<RoundExercise> m_turns;
    std::size_t m_index = 0;
    WallClock m_clock;
    std::chrono::steady_clock::time_point m_began;
};

} // namespace rollscope::app
