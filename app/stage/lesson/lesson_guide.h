#pragma once

#include "app/common/widgets/session_mode.h"
#include "app/stage/lesson/question_session.h"

#include <QAction>
#include <QMenu>

namespace rollscope::app {

class OpenDocument;
class QuestionCard;
class ViewStack;

/// Runs the open scenario's lesson: gives its chapters to the playback, asks its questions, and
/// hides the future until its end. It has the Lesson menu.
class LessonGuide : public QObject {
    Q_OBJECT

public:
    /// The parts of the stage that it uses.
    struct Parts {
        OpenDocument& document;
        SessionMode& mode;
        Playback& playback;
        ViewStack& views;
        QAction* hideFuture = nullptr;
    };

    LessonGuide(const Parts& parts, QWidget* stage);

    /// Goes to the first chapter of a document that has just been opened.
    void begin();
    /// Shows the run of an edit, at the same chapter or position.
    void showEditedRun();
    /// Turns to the view and the track of the chapter that the playhead is in.
    void showChapterViewAndTrack();

    /// They are offered whenever a lesson is, and turn on Follow the Lesson.
    void addAuthoringActions(const QList<QAction*>& actions);

    QMenu* menu() const { return m_menu; }
    /// It takes the caption's place while a question is shown.
    QuestionCard* card() const { return m_card; }
    const QuestionSession& questions() const { return m_questions; }
    /// The scenario's title or, while a question is unanswered, the lesson's own question, because
    /// a title often reveals the outcome.
    QString title() const;
    /// "Answer: 14 s" after the movement that a question held back; otherwise empty.
    QString answerText() const;

signals:
    /// The title, the answer or the score may be another.
    void changed();

protected:
    /// Disables the actions while the stage is hidden, so that the visible page gets their keys.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addActions();
    PlayedLesson lessonToPlay() const;
    void startOver();
    void followPlayback();
    void followMode(const Mode& before);
    void setPredicting(bool isOn);
    void loadQuestions();
    void updateQuestionCard();
    void updateHiddenFuture();
    void updateActions();
    void listChapters();
    void showViewAndTrack(std::optional<ViewKind> view, std::optional<int> track);

    Parts m_parts;
    QWidget* m_stage;
    QMenu* m_menu;
    QMenu* m_chapters = nullptr;
    QAction* m_previous = nullptr;
    QAction* m_next = nullptr;
    QAction* m_predict = nullptr;
    QAction* m_follow = nullptr;
    QList<QAction*> m_authoringActions;
    QuestionCard* m_card;
    QuestionSession m_questions;

    bool m_asksByDefault = true; ///< until the user turns a lesson's questions off
    bool m_keepsEnding = false;  ///< the lesson's closing chapter has not been reached
    bool m_forcesHideFuture = false;
    bool m_wasFutureHidden = false; ///< before the lesson or a question hid it
};

} // namespace rollscope::app
