#pragma once

#include "app/stage/playback/playback.h"
#include "model/teaching/lesson/played_lesson.h"

#include <QObject>

namespace rollscope::app {

/// Pauses playback before each of a lesson's questions, and keeps the score.
class Predictor : public QObject {
    Q_OBJECT

public:
    enum class Result { Open, Right, Wrong, Skipped };

    struct Round {
        PlayedQuestion question;
        Result result = Result::Open;
        std::optional<std::size_t> choice;
    };

    explicit Predictor(Playback& playback);

    /// Restarts with the questions that apply to this run and come after the playhead.
    void setQuestions(const std::vector<PlayedQuestion>& questions);
    /// Call it whenever the playhead has moved. A question that it has passed counts as skipped.
    void followPlayhead();

    std::span<const Round> rounds() const { return m_rounds; }
    /// The question being shown, answered or not; null if there is none.
    const Round* asked() const;
    /// The first unanswered question; null if there is none.
    const Round* nextOpen() const;
    /// "2 right, 1 skipped"; empty before the first result.
    QString score() const;

    /// Goes to the step before the next open question, and asks it.
    void askNext();
    /// An empty choice skips the question.
    void answer(std::optional<std::size_t> choice);
    /// Continues to the question's step, and resumes playing if the question interrupted Play.
    void goOn();

signals:
    void changed();
    void questionAsked(const rollscope::teaching::PlayedQuestion& question);

private:
    void onBarrierReached(bool wasPlaying);
    void ask();
    void publish();

    Playback& m_playback;
    std::vector<Round> m_rounds;
    std::optional<std::size_t> m_asked;
    bool m_resumesPlay = false;
};

} // namespace rollscope::app
