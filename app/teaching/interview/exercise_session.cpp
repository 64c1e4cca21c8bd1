#include "app/teaching/interview/exercise_session.h"

#include "model/base/time.h"
#include "model/teaching/drills/drill.h"
#include "model/teaching/interview/endless.h"
#include "views/common/text.h"

#include <QStringList>

#include <algorithm>
#include <cassert>

namespace rollscope::app {

QString exerciseKindLabel(ExerciseKind kind)
{
    return QStringList{"Walkthrough", "Drill", "Challenge"}.at(static_cast<int>(kind));
}

QString exerciseName(const Exercise& exercise)
{
    const bool isDrill = exercise.kind == ExerciseKind::Drill;
    return qt(isDrill ? exercise.title + (exercise.earlierTries > 0 ? " (like " : " (") +
                            exercise.id + ")"
                      : exercise.title);
}

QString resultLabel(std::optional<ExerciseResult> result)
{
    return result ? QStringList{"Missed", "With hints", "Right"}.at(static_cast<int>(*result))
                  : "Skipped";
}

QString resultCountsText(std::span<const RoundExercise> turns)
{
    using enum ExerciseResult;
    QStringList parts;
    for (const auto result :
         std::initializer_list<std::optional<ExerciseResult>>{Right, WithHints, Missed, {}}) {
        if (const auto count = std::ranges::count(turns, result, &RoundExercise::result)) {
            parts << QString("%1 %2").arg(count).arg(resultLabel(result).toLower());
        }
    }
    return parts.join(", ");
}

ExerciseSession::ExerciseSession(Purpose purpose, std::span<const Exercise> exercises,
                                 WallClock clock)
    : m_purpose(purpose), m_clock(std::move(clock)), m_began(m_clock())
{
    assert(!exercises.empty());
    m_turns.reserve(exercises.size());
    for (const Exercise& exercise : exercises) {
        m_turns.push_back({exercise, {}, {.title = exercise.title}});
    }
}

std::vector<RoundExercise> ExerciseSession::exercisesSoFar() const
{
    return {m_turns.begin(), m_turns.begin() + static_cast<std::ptrdiff_t>(m_index) + 1};
}

bool ExerciseSession::isLastExercise() const
{
    const bool isTimeUp = m_purpose == Purpose::Round && timeLeft() == 0s;
    return m_purpose != Purpose::Endless && (m_index + 1 == m_turns.size() || isTimeUp);
}

std::chrono::seconds ExerciseSession::timeLeft() const
{
    return std::max(0s,
                    std::chrono::round<std::chrono::seconds>(m_began + roundLength - m_clock()));
}

QString ExerciseSession::positionText() const
{
    const QString kind = exerciseKindLabel(m_turns[m_index].exercise.kind);
    if (m_purpose == Purpose::Round) {
        return QString("%1 of %2 · %3").arg(m_index + 1).arg(m_turns.size()).arg(kind);
    }
    return kind + (m_purpose == Purpose::Endless ? QString(" %1").arg(m_index + 1) : "");
}

void ExerciseSession::advance()
{
    if (m_purpose == Purpose::Endless) {
        const Exercise& last = current().exercise;
        Exercise next = last.kind == ExerciseKind::Drill
                            ? drillAfter(*readDrillCode(last.id)).exercise()
                            : readChallengeCode(last.id)->next().exercise();
        m_turns.push_back({std::move(next), {}, {}});
    }
    ++m_index;
}

} // namespace rollscope::app
