#include "app/teaching/interview/sitting.h"

#include "app/teaching/interview/exercise_words.h"
#include "model/base/time.h"
#include "model/teaching/drills/drill_code.h"

#include <algorithm>

namespace rollscope::app {

Sitting::Sitting(Purpose purpose, std::span<const Exercise> exercises, WallClock clock)
    : m_purpose(purpose), m_clock(std::move(clock)), m_began(m_clock())
{
    m_turns.reserve(exercises.size());
    for (const Exercise& exercise : exercises) {
        m_turns.push_back({exercise, {}, {.title = exercise.title}});
    }
}

std::vector<ExerciseTurn> Sitting::turnsSoFar() const
{
    return {m_turns.begin(), m_turns.begin() + static_cast<std::ptrdiff_t>(m_place) + 1};
}

bool Sitting::isLastTurn() const
{
    const bool isTimeUp = m_purpose == Purpose::Round && timeLeft() == 0s;
    return m_purpose != Purpose::EndlessDrills && (m_place + 1 == m_turns.size() || isTimeUp);
}

std::chrono::seconds Sitting::timeLeft() const
{
    return std::max(0s,
                    std::chrono::round<std::chrono::seconds>(m_began + roundLength - m_clock()));
}

QString Sitting::placeText() const
{
    const QString kind = kindWord(m_turns[m_place].exercise.kind);
    if (m_purpose == Purpose::Round) {
        return QString("%1 of %2 · %3").arg(m_place + 1).arg(m_turns.size()).arg(kind);
    }
    return kind + (m_purpose == Purpose::EndlessDrills ? QString(" %1").arg(m_place + 1) : "");
}

void Sitting::advance()
{
    if (m_purpose == Purpose::EndlessDrills) {
        m_turns.push_back({readDrillCode(turn().exercise.id)->next().exercise(), {}, {}});
    }
    ++m_place;
}

} // namespace rollscope::app
