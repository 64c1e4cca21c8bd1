#pragma once

#include "model/teaching/drills/round.h"

#include <QString>

namespace rollscope::app {

QString kindWord(ExerciseKind kind);
/// Its title, and for a drill its code, since a topic has many.
QString exerciseName(const Exercise& exercise);
/// Nothing is "Skipped".
QString resultWord(std::optional<ExerciseResult> result);
/// "4 right, 1 with hints, 2 missed, 3 skipped", less what there is none of.
QString tallyText(std::span<const ExerciseTurn> turns);

} // namespace rollscope::app
