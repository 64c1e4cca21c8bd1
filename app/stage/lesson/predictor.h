#pragma once

#include "app/stage/playback/playback.h"
#include "model/teaching/lesson/played_lesson.h"

#include <QObject>

namespace rollscope::app {

/// Predict, then see: holds the playhead before each question, and keeps the score.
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

    /// Starts anew with those that apply and lie after the playhead.
    void setQuestions(const std::vector<PlayedQuestion>& questions);
    /// Call it whenever the playhead has moved. A question that it has passed counts as skipped.
    void followPlayhead();

    std::span<const Round> rounds() const { return m_rounds; }
    /// The one on the card, answered or not; null if there is none.
    const Round* asked() const;
    /// The first that is still to be answered; null if there is none.
    const Round* nextOpen() const;
    /// "2 right, 1 skipped"; empty before the first result.
    QString score() const;

    /// Goes to the step before the next open question, and asks it.
    void askNext();
    /// With no choice, it is skipped.
    void answer(std::optional<std::size_t> choice);
    /// On to the event: playing, if Play had brought the question up.
    void goOn();

signals:
    void changed();
    void questionAsked(const rollscope::teaching::PlayedQuestion& question);

private:
    void hold(bool wasPlaying);
    void ask();
    void publish();

    Playback& m_playback;
    std::vector<Round> m_rounds;
    std::optional<std::size_t> m_asked;
    bool m_resumesPlay = false;
};

} // namespace rollscope::app
