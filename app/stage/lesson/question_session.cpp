#include "app/stage/lesson/question_session.h"

#include <QStringList>

#include <algorithm>
#include <cassert>
#include <utility>

namespace rollscope::app {
namespace {

Playback::QuestionPosition positionOfQuestion(const PlayedQuestion& question)
{
    return {*question.step, question.chapter};
}

bool holdSameMovement(const PlayedQuestion& one, const PlayedQuestion& other)
{
    return one.chapter > 0 ? one.chapter == other.chapter : one.step == other.step;
}

} // namespace

QuestionSession::QuestionSession(Playback& playback) : m_playback(playback)
{
    connect(&playback, &Playback::questionReached, this, &QuestionSession::onQuestionReached);
}

void QuestionSession::setQuestions(const std::vector<PlayedQuestion>& questions)
{
    m_rounds.clear();
    m_phase = Phase::None;
    for (const PlayedQuestion& question : questions) {
        if (question.ask.applies() && !m_playback.hasPassed(positionOfQuestion(question))) {
            m_rounds.push_back({question});
        }
    }
    updateNextQuestion();
}

void QuestionSession::followPlayhead()
{
    const Phase before = m_phase;
    if (const int moves = m_playback.moveCount() - m_askedAt; m_phase != Phase::None && moves > 0) {
        const Round& round = m_rounds[m_current];
        if (moves > 1 || round.result == Result::Open ||
            !m_playback.hasPassed(positionOfQuestion(round.question))) {
            m_phase = Phase::None;
        } else if (!m_playback.origin()) {
            m_phase = Phase::Answered;
        }
    }
    bool hasChanged = m_phase != before;
    for (Round& round : m_rounds) {
        if (round.result == Result::Open &&
            m_playback.hasPassed(positionOfQuestion(round.question))) {
            round.result = Result::Skipped;
            hasChanged = true;
        }
    }
    if (hasChanged) {
        updateNextQuestion();
    }
}

const QuestionSession::Round* QuestionSession::asked() const
{
    return m_phase == Phase::Asked ? &m_rounds[m_current] : nullptr;
}

const QuestionSession::Round* QuestionSession::justAnswered() const
{
    return m_phase == Phase::Answered ? &m_rounds[m_current] : nullptr;
}

const QuestionSession::Round* QuestionSession::nextOpen() const
{
    const auto open = std::ranges::find(m_rounds, Result::Open, &Round::result);
    return open == m_rounds.end() ? nullptr : &*open;
}

QString QuestionSession::score() const
{
    if (std::ranges::none_of(m_rounds, [](const Round& each) { return each.choice.has_value(); })) {
        return {};
    }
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

void QuestionSession::answer(std::optional<std::size_t> choice)
{
    assert(asked());
    Round& round = m_rounds[m_current];
    round.choice = choice;
    round.result = !choice                          ? Result::Skipped
                   : choice == round.question.right ? Result::Right
                                                    : Result::Wrong;
    updateNextQuestion();
}

void QuestionSession::continuePlayback()
{
    m_playback.moveCount() == m_askedAt ? m_playback.resumeAfterQuestion() : m_playback.pause();
}

/// A presenter's remote has only Next, so a second press shows the answer and plays on.
void QuestionSession::onQuestionReached(bool wasPlaying)
{
    if (asked() != nextOpen()) {
        m_current = static_cast<std::size_t>(nextOpen() - m_rounds.data());
        m_phase = Phase::Asked;
        m_askedAt = m_playback.moveCount();
        updateNextQuestion();
        emit questionAsked(asked()->question);
    } else if (!wasPlaying) {
        answer(std::nullopt);
        // Another question would replace the answer before it had been seen.
        if (!nextOpen() || !holdSameMovement(nextOpen()->question, asked()->question)) {
            m_playback.resumeAfterQuestion();
        }
    }
}

void QuestionSession::updateNextQuestion()
{
    const Round* open = nextOpen();
    m_playback.setNextQuestion(open ? std::optional(positionOfQuestion(open->question))
                                    : std::nullopt);
    emit changed();
}

} // namespace rollscope::app
