#include "app/stage/lesson/lesson_guide.h"

#include "app/common/document/open_document.h"
#include "app/common/widgets/action_id.h"
#include "app/common/widgets/look.h"
#include "app/stage/lesson/lesson_bar.h"
#include "app/stage/lesson/lesson_dialog.h"
#include "app/stage/lesson/question_card.h"
#include "app/stage/playback/view_stack.h"
#include "model/input/lesson.h"
#include "model/teaching/lesson/questions.h"
#include "views/common/text.h"

#include <QApplication>

#include <algorithm>

namespace rollscope::app {

namespace {

constexpr const char* predictTitle = "Predict, then see";

} // namespace

LessonGuide::LessonGuide(const Parts& parts, QWidget* stage)
    : QObject(stage), m_parts(parts), m_stage(stage),
      m_menu(withId(ActionId::LessonMenu, new QMenu("&Lesson", stage))), m_card(new QuestionCard),
      m_predictor(parts.playback)
{
    addActions();
    m_bar = new LessonBar({m_previous, m_next, m_chapters, m_predict, m_show});
    m_card->hide();
    stage->installEventFilter(this);

    connect(&parts.mode, &SessionMode::changed, this, &LessonGuide::followMode);
    connect(&parts.views, &ViewStack::sceneChanged, this, &LessonGuide::showScene);
    connect(&parts.playback, &Playback::trackWanted, &parts.views, &ViewStack::setTrack);
    connect(&m_predictor, &Predictor::changed, this, &LessonGuide::showPrediction);
    connect(&m_predictor, &Predictor::questionAsked, this, [this](const PlayedQuestion& question) {
        lookAt(question.view, question.track);
        m_card->setFocus();
    });
    connect(m_card, &QuestionCard::answered, &m_predictor, &Predictor::answer);
    connect(m_card, &QuestionCard::continued, &m_predictor, &Predictor::goOn);
    // Showing the future ends prediction.
    connect(parts.hideFuture, &QAction::toggled, this, [this](bool hides) {
        if (m_forcesHideFuture && !hides) {
            m_wasFutureHidden = false;
            m_predict->setChecked(false);
        }
    });
    showBar();
}

void LessonGuide::addActions()
{
    m_previous = withId(ActionId::PreviousChapter,
                        m_menu->addAction("Pre&vious Chapter", Qt::Key_BracketLeft, this,
                                          [this] { goToChapter(*adjacentChapter(-1)); }));
    m_next = withId(ActionId::NextChapter,
                    m_menu->addAction("Next &Chapter", Qt::Key_BracketRight, this, [this] {
                        const std::optional<std::size_t> chapter = adjacentChapter(+1);
                        const std::size_t end = m_story->steps().size() - 1;
                        const std::size_t goal = chapter ? m_lesson.chapters[*chapter].step : end;
                        if (const auto* open = m_predictor.nextOpen();
                            open && *open->question.step <= goal) {
                            m_predictor.askNext();
                        } else {
                            chapter ? goToChapter(*chapter) : m_parts.playback.goToLast();
                        }
                    }));
    m_chapters = withId(ActionId::ChaptersMenu, m_menu->addMenu("&All Chapters"));
    connect(m_chapters, &QMenu::aboutToShow, this, &LessonGuide::listChapters);
    m_menu->addSeparator();
    m_predict = withId(ActionId::Predict, m_menu->addAction("&Predict, Then See", Qt::Key_P));
    m_predict->setCheckable(true);
    m_predict->setAutoRepeat(false);
    connect(m_predict, &QAction::toggled, this, &LessonGuide::setPredicting);
    m_show = withId(ActionId::ShowLesson, m_menu->addAction("&Show the Lesson"));
    m_show->setCheckable(true);
    m_show->setChecked(true);
    connect(m_show, &QAction::toggled, this, &LessonGuide::showBar);
    m_menu->addSeparator();
    const auto addAuthoringAction = [this](ActionId id, const QString& text, Qt::Key key,
                                           LessonPart part) {
        m_authoringActions << withId(
            id, m_menu->addAction(text, Qt::CTRL | Qt::SHIFT | key, this, [this, part] {
                m_parts.playback.pause();
                if (LessonDialog(part, m_parts.document, m_parts.views, m_stage).exec() != 0) {
                    m_show->setChecked(true);
                }
            }));
    };
    addAuthoringAction(ActionId::AddChapter, "Add C&hapter Here…", Qt::Key_H, LessonPart::Chapter);
    addAuthoringAction(ActionId::AddQuestion, "Add Q&uestion Here…", Qt::Key_U,
                       LessonPart::Question);
}

void LessonGuide::followMode()
{
    const Mode& mode = m_parts.mode.current();
    if (!mode.offersLesson()) {
        m_predict->setChecked(false);
    }
    forceHideFuture(mode.isPredicting);
    showBar();
}

bool LessonGuide::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        showBar();
    }
    return false;
}

void LessonGuide::showScene(const Scene& scene)
{
    const bool isNewStory = std::exchange(m_story, scene.story) != scene.story;
    if (std::exchange(m_step, scene.now->step) != scene.now->step || isNewStory) {
        if (isNewStory) {
            readStory();
        }
        // The playhead may move within a chapter that shares its start with a later one.
        const std::optional<std::size_t> reached = lastChapterBegun(m_lesson, m_step);
        if (isNewStory || !m_chapter || !reached ||
            m_lesson.chapters[*m_chapter].step != m_lesson.chapters[*reached].step) {
            m_chapter = reached;
        }
    }
    isNewStory ? loadQuestions() : m_predictor.followPlayhead();
    m_card->setFixedHeight(
        std::max(m_parts.explanation->minimumHeight(), lookOf(*m_stage).px(132)));
    showBar();
}

void LessonGuide::readStory()
{
    m_lesson = m_parts.document.lesson();
    QStringList texts;
    for (const PlayedChapter& chapter : m_lesson.chapters) {
        texts << qt(chapter.text()).simplified();
    }
    m_bar->reserveFor(texts);
}

void LessonGuide::setPredicting(bool isOn)
{
    loadQuestions();
    if (isOn && !m_predictor.nextOpen()) {
        m_parts.playback.goToFirst();
        loadQuestions();
    }
}

void LessonGuide::loadQuestions()
{
    const bool hasOwn = std::ranges::any_of(
        m_lesson.questions, [](const PlayedQuestion& each) { return each.ask.applies(); });
    m_predictor.setQuestions(!m_predict->isChecked() ? std::vector<PlayedQuestion>()
                             : hasOwn                ? m_lesson.questions
                                                     : questionsAtKeySteps(*m_story));
}

void LessonGuide::showPrediction()
{
    const Predictor::Round* asked = m_predictor.asked();
    const QWidget* focused = QApplication::focusWidget();
    if (!asked && focused && m_card->isAncestorOf(focused)) {
        m_parts.views.view().setFocus();
    }
    m_card->setVisible(asked != nullptr);
    if (asked) {
        m_card->setRound(*asked, QString("Question %1 of %2")
                                     .arg(asked - m_predictor.rounds().data() + 1)
                                     .arg(m_predictor.rounds().size()));
    }
    Mode mode = m_parts.mode.current();
    mode.isAsking = asked != nullptr;
    mode.isPredicting = mode.isAsking || m_predictor.nextOpen() != nullptr;
    mode.hidesBounds = std::ranges::any_of(m_predictor.rounds(), [](const Predictor::Round& round) {
        return round.result == Predictor::Result::Open && round.question.asksForBounds;
    });
    m_parts.mode.set(mode);
    emit titleChanged();
    showBar();
}

QString LessonGuide::title() const
{
    return m_predictor.nextOpen() ? predictTitle
           : m_story              ? qt(m_story->scenario().title)
                                  : QString();
}

void LessonGuide::forceHideFuture(bool forces)
{
    if (std::exchange(m_forcesHideFuture, forces) == forces) {
        return;
    }
    if (forces) {
        m_wasFutureHidden = m_parts.hideFuture->isChecked();
    }
    m_parts.hideFuture->setChecked(forces || m_wasFutureHidden);
}

bool LessonGuide::isActive() const
{
    return m_story && m_parts.mode.current().offersLesson();
}

void LessonGuide::showBar()
{
    const bool isAvailable = isActive() && m_stage->isVisible();
    const bool hasChapters = isAvailable && !m_lesson.chapters.empty();
    m_previous->setEnabled(hasChapters && adjacentChapter(-1));
    m_next->setEnabled(hasChapters &&
                       (adjacentChapter(+1) || m_step + 1 < m_story->steps().size()));
    m_chapters->menuAction()->setEnabled(hasChapters);
    for (QAction* action : m_authoringActions + QList{m_predict, m_show}) {
        action->setEnabled(isAvailable);
    }
    if (!isActive()) {
        m_bar->hide();
        return;
    }
    LessonLine line = lessonLineOf(m_lesson, m_chapter, m_parts.views.scene());
    const bool hasLesson = !m_lesson.chapters.empty() || !line.text.isEmpty();
    if (!hasLesson) {
        line.title = predictTitle;
        line.text =
            !m_predict->isChecked()        ? "Press P, and it stops to ask you what happens next."
            : m_predictor.rounds().empty() ? "Nothing happens in this run that could be asked."
            : m_predictor.nextOpen()       ? "Play or step. It stops to ask you what happens next."
                                           : "That was the last question.";
    }
    m_bar->setLine(line);
    m_bar->setScore(m_predictor.score());
    m_bar->setVisible(m_show->isChecked() &&
                      (hasLesson || !m_lesson.questions.empty() || m_predict->isChecked()));
}

void LessonGuide::listChapters()
{
    m_chapters->clear();
    for (std::size_t index = 0; index < m_lesson.chapters.size(); ++index) {
        QAction* entry =
            withId(ActionId::GoToChapter,
                   m_chapters->addAction(chapterEntry(m_lesson, index, m_parts.views.scene()), this,
                                         [this, index] { goToChapter(index); }));
        entry->setCheckable(true);
        entry->setChecked(index == m_chapter);
    }
}

/// The previous or next chapter. From the middle of a chapter, "previous" is its own start.
std::optional<std::size_t> LessonGuide::adjacentChapter(int offset) const
{
    if (!m_chapter) {
        return offset > 0 && !m_lesson.chapters.empty() ? std::optional<std::size_t>(0)
                                                        : std::nullopt;
    }
    if (offset < 0 && m_lesson.chapters[*m_chapter].step < m_step) {
        return m_chapter;
    }
    const std::size_t beside = *m_chapter + static_cast<std::size_t>(offset);
    return beside < m_lesson.chapters.size() ? std::optional(beside) : std::nullopt;
}

void LessonGuide::goToChapter(std::size_t index)
{
    const PlayedChapter chapter = m_lesson.chapters[index];
    m_parts.playback.goToStep(chapter.step);
    lookAt(chapter.display->view, chapter.display->track);
    m_chapter = index;
    showBar();
}

void LessonGuide::lookAt(std::optional<ViewKind> view, std::optional<int> track)
{
    if (track) {
        m_parts.views.setTrack(*track);
    }
    if (view) {
        m_parts.views.showView(*view);
    }
}

} // namespace rollscope::app
