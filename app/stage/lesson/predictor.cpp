#include "app/stage/lesson/predictor.h"

#include <QStringList>

#include <algorithm>
#include <cassert>

namespace rollscope::app {

Predictor::Predictor(Playback& playback) : m_playback(playback)
{
    connect(&playback, &Playback::barrierReached, this, &Predictor::onBarrierReached);
}

void Predictor::setQuestions(const std::vector<PlayedQuestion>& questions)
{
    m_rounds.clear();
    m_asked.reset();
    for (const PlayedQuestion& question : questions) {
        if (question.ask.applies() && *question.step > m_playback.step()) {
            m_rounds.push_back({question});
        }
    }
    publish();
}

void Predictor::followPlayhead()
{
    bool hasChanged = asked() && *asked()->question.step != m_playback.step() + 1;
    if (hasChanged) {
        m_asked.reset();
    }
    for (Round& round : m_rounds) {
        if (round.result == Result::Open && *round.question.step <= m_playback.step()) {
            round.result = Result::Skipped;
            hasChanged = true;
        }
    }
    if (hasChanged) {
        publish();
    }
}

const Predictor::Round* Predictor::asked() const
{
    return m_asked ? &m_rounds[*m_asked] : nullptr;
}

const Predictor::Round* Predictor::nextOpen() const
{
    const auto open = std::ranges::find(m_rounds, Result::Open, &Round::result);
    return open == m_rounds.end() ? nullptr : &*open;
}

QString Predictor::score() const
{
    QStringList parts;
    for (const auto& [result, word] : {std::pair(Result::Right, " right"),
                                       {Result::Wrong, " wrong"},
                                       {Result::Skipped, " skipped"}}) {
        if (const auto count = std::ranges::count(m_rounds, result, &Round::result); count > 0) {
            parts << QString::number(count) + word;
        }
    }
    return parts.join(", ");
}

void Predictor::askNext()
{
    assert(nextOpen());
    m_playback.goToStep(*nextOpen()->question.step - 1);
    m_resumesPlay = false;
    ask();
}

void Predictor::answer(std::optional<std::size_t> choice)
{
    assert(m_asked);
    Round& round = m_rounds[*m_asked];
    round.choice = choice;
    round.result = !choice                          ? Result::Skipped
                   : choice == round.question.right ? Result::Right
                                                    : Result::Wrong;
    publish();
}

void Predictor::goOn()
{
    m_resumesPlay ? m_playback.play() : m_playback.stepForward();
    if (asked() && asked()->result != Result::Open) {
        m_asked.reset();
        publish();
    }
}

/// A presenter's remote has only Step, so a second Step shows the answer.
void Predictor::onBarrierReached(bool wasPlaying)
{
    if (asked() != nextOpen()) {
        m_resumesPlay = wasPlaying;
        ask();
    } else if (!wasPlaying) {
        answer(std::nullopt);
    }
}

void Predictor::ask()
{
    m_asked = static_cast<std::size_t>(nextOpen() - m_rounds.data());
    publish();
    emit questionAsked(asked()->question);
}

void Predictor::publish()
{
    const Round* open = nextOpen();
    m_playback.setBarrier(open ? open->question.step : std::nullopt);
    emit changed();
}

} // namespace rollscope::app
