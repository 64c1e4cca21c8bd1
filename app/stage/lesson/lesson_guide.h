#pragma once

#include "app/common/widgets/session_mode.h"
#include "app/stage/lesson/predictor.h"

#include <QAction>
#include <QMenu>

namespace rollscope::app {

class LessonBar;
class OpenDocument;
class QuestionCard;
class ViewStack;

/// Runs the open scenario's lesson: its menu, its bar and its questions.
class LessonGuide : public QObject {
    Q_OBJECT

public:
    /// The parts of the stage that it uses. The question card replaces the explanation while a
    /// question is shown.
    struct Parts {
        OpenDocument& document;
        SessionMode& mode;
        Playback& playback;
        ViewStack& views;
        QAction* hideFuture = nullptr;
        const QWidget* explanation = nullptr;
    };

    LessonGuide(const Parts& parts, QWidget* stage);

    QMenu* menu() const { return m_menu; }
    LessonBar* bar() const { return m_bar; }
    QuestionCard* card() const { return m_card; }
    const Predictor& predictor() const { return m_predictor; }
    /// The scenario's title, or a neutral one while a question is unanswered, because a title often
    /// reveals the outcome.
    QString title() const;

signals:
    void titleChanged();

protected:
    /// Disables the actions while the stage is hidden, so that the visible page gets their keys.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addActions();
    void showScene(const Scene& scene);
    void readStory();
    void setPredicting(bool isOn);
    void loadQuestions();
    void showPrediction();
    void followMode();
    void forceHideFuture(bool forces);
    void showBar();
    void listChapters();
    std::optional<std::size_t> adjacentChapter(int offset) const;
    void goToChapter(std::size_t index);
    void lookAt(std::optional<ViewKind> view, std::optional<int> track);
    bool isActive() const;

    Parts m_parts;
    QWidget* m_stage;
    QMenu* m_menu;
    QMenu* m_chapters = nullptr;
    QAction* m_previous = nullptr;
    QAction* m_next = nullptr;
    QAction* m_predict = nullptr;
    QAction* m_show = nullptr;
    QList<QAction*> m_authoringActions;
    LessonBar* m_bar = nullptr;
    QuestionCard* m_card;
    Predictor m_predictor;

    std::shared_ptr<const Story> m_story;
    PlayedLesson m_lesson;
    std::size_t m_step = 0;
    std::optional<std::size_t> m_chapter; ///< several may share a step, and some have none
    bool m_forcesHideFuture = false;
    bool m_wasFutureHidden = false; ///< before predicting hid it
};

} // namespace rollscope::app
