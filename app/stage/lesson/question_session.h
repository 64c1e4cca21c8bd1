#pragma once

#include "app/stage/playback/playback.h"
#include "model/teaching/lesson/played_lesson.h"

#include <QObject>

namespace rollscope::app {

/// Stops playback before each of a lesson's questions, and keeps the score.
class QuestionSession : public QObject {
    Q_OBJECT

public:
    enum class Result { Open, Right, Wrong, Skipped };

    struct Round {
        PlayedQuestion question;
        Result result = Result::Open;
        std::optional<std::size_t> choice;
    };

    explicit QuestionSession(Playback& playback);

    /// Restarts with the questions that apply to this run and come after the playhead.
    void setQuestions(const std::vector<PlayedQuestion>& questions);
    /// Call it whenever the playback has changed. A question that it has passed counts as skipped.
    void followPlayhead();

    std::span<const Round> rounds() const { return m_rounds; }
    /// The question being shown, answered or not; null if there is none. An answer stays until the
    /// movement after it has ended.
    const Round* asked() const;
    /// The question that the latest movement answered; null if there is none.
    const Round* justAnswered() const;
    /// The first unanswered question; null if there is none.
    const Round* nextOpen() const;
    /// "2 right, 1 skipped"; empty until an answer has been chosen.
    QString score() const;

    /// An empty choice skips the question.
    void answer(std::optional<std::size_t> choice);
    /// Makes the movement that the question held back.
    void continuePlayback();

signals:
    void changed();
    void questionAsked(const rollscope::teaching::PlayedQuestion& question);

private:
    enum class Phase { None, Asked, Answered };

    void onQuestionReached(bool wasPlaying);
    void updateNextQuestion();

    Playback& m_playback;
    std::vector<Round> m_rounds;
    Phase m_phase = Phase::None;
    std::size_t m_current = 0; ///< the round that the phase is of
    int m_askedAt = 0;         ///< the Playback::moveCount() when it was asked
};

} // namespace rollscope::app
