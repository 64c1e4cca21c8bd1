#include "app/teaching/interview/exercise_words.h"

#include "views/common/text.h"

#include <QStringList>

#include <algorithm>

namespace rollscope::app {

QString kindWord(ExerciseKind kind)
{
    return QStringList{"Walkthrough", "Drill", "Challenge"}.at(static_cast<int>(kind));
}

QString exerciseName(const Exercise& exercise)
{
    const bool isDrill = exercise.kind == ExerciseKind::Drill;
    return qt(isDrill ? exercise.title + " (" + exercise.id + ")" : exercise.title);
}

QString resultWord(std::optional<ExerciseResult> result)
{
    return result ? QStringList{"Missed", "With hints", "Right"}.at(static_cast<int>(*result))
                  : "Skipped";
}

QString tallyText(std::span<const ExerciseTurn> turns)
{
    using enum ExerciseResult;
    QStringList parts;
    for (const auto result :
         std::initializer_list<std::optional<ExerciseResult>>{Right, WithHints, Missed, {}}) {
        if (const auto count = std::ranges::count(turns, result, &ExerciseTurn::result)) {
            parts << QString("%1 %2").arg(count).arg(resultWord(result).toLower());
        }
    }
    return parts.join(", ");
}

} // namespace rollscope::app
