#pragma once

#include "app/common/widgets/look.h"
#include "app/stage/lesson/predictor.h"

#include <QAction>
#include <QMenu>
#include <QPointer>

namespace rollscope::app {

class LessonBar;
class OpenDocument;
class QuestionCard;
class ViewStack;

/// Leads through the lesson of whatever plays: its menu, its bar, and its questions.
class LessonGuide : public QObject {
    Q_OBJECT

public:
    /// What it works with on the stage. The card takes the explanation's place while it asks.
    struct Parts {
        OpenDocument& document;
        Playback& playback;
        ViewStack& views;
        QAction* hideFuture = nullptr;
        QWidget* explanation = nullptr;
    };

    LessonGuide(const Parts& parts, QWidget* stage);

    QMenu* menu() const { return m_menu; }
    LessonBar* bar() const { return m_bar; }
    QuestionCard* card() const { return m_card; }
    const Predictor& predictor() const { return m_predictor; }
    /// The scenario's, unless a question is still open: a title often tells how it all ends.
    QString title() const;

    void setLook(const Look& look);
    /// While this is shown on the stage, there is no bar and no question.
    void yieldTo(QWidget* exercise);

signals:
    void titleChanged();

protected:
    /// Its keys are left to the page in front while the stage is out of sight.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addActions();
    void showScene(const Scene& scene);
    void readStory();
    void setPredicting(bool isOn);
    void loadQuestions();
    void showPrediction();
    void veil(bool isVeiled);
    void showBar();
    void listChapters();
    std::optional<std::size_t> chapterBeside(int offset) const;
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
    QList<QAction*> m_additions;
    LessonBar* m_bar = nullptr;
    QuestionCard* m_card;
    Predictor m_predictor;
    Look m_look;

    std::shared_ptr<const Story> m_story;
    PlayedLesson m_lesson;
    std::size_t m_step = 0;
    std::optional<std::size_t> m_chapter; ///< several may share a step, and some have none
    QPointer<QWidget> m_exercise;
    bool m_hidesCause = false;
    bool m_isVeiled = false;
    bool m_wasFutureHidden = false; ///< before the veil
};

} // namespace rollscope::app
