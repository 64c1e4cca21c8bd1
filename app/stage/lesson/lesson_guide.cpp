#include "app/stage/lesson/lesson_guide.h"

#include "app/common/document/open_document.h"
#include "app/common/widgets/action_id.h"
#include "app/stage/lesson/question_card.h"
#include "app/stage/playback/scrubber.h"
#include "app/stage/playback/view_stack.h"
#include "model/input/lesson.h"
#include "model/teaching/lesson/questions.h"
#include "views/common/text.h"

#include <QApplication>

#include <algorithm>
#include <utility>

namespace rollscope::app {
namespace {

/// The chapter of an edited lesson that the playback's present one has become.
std::optional<std::size_t> sameChapterIn(const PlayedLesson& edited, const Playback& playback)
{
    if (!playback.chapter()) {
        return std::nullopt;
    }
    const PlayedChapter& present = playback.lesson().chapters[*playback.chapter()];
    const auto found = std::ranges::find_if(edited.chapters, [&](const PlayedChapter& each) {
        return present.index ? each.index == present.index : present.isClosing && each.isClosing;
    });
    return found == edited.chapters.end()
               ? std::nullopt
               : std::optional(static_cast<std::size_t>(found - edited.chapters.begin()));
}

} // namespace

LessonGuide::LessonGuide(const Parts& parts, QWidget* stage)
    : QObject(stage), m_parts(parts), m_stage(stage),
      m_menu(withId(ActionId::LessonMenu, new QMenu("&Lesson", stage))), m_card(new QuestionCard),
      m_questions(parts.playback)
{
    addActions();
    stage->installEventFilter(this);

    connect(&parts.mode, &SessionMode::changed, this, &LessonGuide::followMode);
    connect(&parts.playback, &Playback::changed, this, &LessonGuide::followPlayback);
    connect(&parts.playback, &Playback::restarted, this, [this] {
        if (m_parts.mode.current().offersLesson()) {
            startOver();
        }
    });
    connect(&m_questions, &QuestionSession::changed, this, &LessonGuide::updateQuestionCard);
    connect(&m_questions, &QuestionSession::questionAsked, this,
            [this](const PlayedQuestion& question) {
                if (!m_parts.playback.chapter()) {
                    showViewAndTrack(question.view, question.track);
                }
                m_card->setFocus();
            });
    connect(m_card, &QuestionCard::answered, &m_questions, &QuestionSession::answer);
    connect(m_card, &QuestionCard::continued, &m_questions, &QuestionSession::continuePlayback);
    // Showing the future ends prediction.
    connect(parts.hideFuture, &QAction::toggled, this, [this](bool hides) {
        if (m_forcesHideFuture && !hides) {
            m_wasFutureHidden = false;
            m_keepsEnding = false;
            m_predict->setChecked(false);
            loadQuestions();
        }
    });
    updateActions();
}

void LessonGuide::addActions()
{
    Playback& playback = m_parts.playback;
    m_previous =
        withId(ActionId::PreviousChapter,
               m_menu->addAction("Jump to the Pre&vious Chapter", Qt::Key_BracketLeft, this,
                                 [&playback] { playback.goToChapter(*playback.chapterBehind()); }));
    m_next =
        withId(ActionId::NextChapter, m_menu->addAction("Jump to the Next &Chapter",
                                                        Qt::Key_BracketRight, this, [&playback] {
                                                            // Like Next, so that a question is
                                                            // still asked.
                                                            playback.next();
                                                            playback.pause();
                                                        }));
    m_chapters = withId(ActionId::ChaptersMenu, m_menu->addMenu("&All Chapters"));
    connect(m_chapters, &QMenu::aboutToShow, this, &LessonGuide::listChapters);
    m_menu->addSeparator();
    m_predict = withId(ActionId::Predict, m_menu->addAction("Ask for &Predictions", Qt::Key_P));
    m_predict->setCheckable(true);
    m_predict->setAutoRepeat(false);
    connect(m_predict, &QAction::triggered, this, &LessonGuide::setPredicting);
    m_follow = withId(ActionId::FollowLesson, m_menu->addAction("&Follow the Lesson"));
    m_follow->setCheckable(true);
    m_follow->setChecked(true);
    connect(m_follow, &QAction::toggled, this, [this] {
        if (m_parts.document.story()) {
            m_parts.playback.setLesson(lessonToPlay());
            m_predict->setChecked(m_asksByDefault && !m_parts.playback.lesson().questions.empty());
            startOver();
        }
    });
}

void LessonGuide::addAuthoringActions(const QList<QAction*>& actions)
{
    m_menu->addSeparator();
    m_menu->addActions(actions);
    m_authoringActions = actions;
    for (const QAction* action : actions) {
        connect(action, &QAction::triggered, m_follow, [this] { m_follow->setChecked(true); });
    }
    updateActions();
}

PlayedLesson LessonGuide::lessonToPlay() const
{
    return m_parts.mode.current().offersLesson() && m_follow->isChecked()
               ? m_parts.document.lesson()
               : PlayedLesson();
}

void LessonGuide::begin()
{
    Playback& playback = m_parts.playback;
    playback.setLesson(lessonToPlay());
    m_predict->setChecked(m_asksByDefault && !playback.lesson().questions.empty());
    if (playback.lesson().chapters.empty()) {
        m_parts.views.showView(ViewKind::Cluster);
        playback.goToStep(0);
    } else {
        playback.goToChapter(0);
    }
    startOver();
}

void LessonGuide::showEditedRun()
{
    const Playback& playback = m_parts.playback;
    const std::shared_ptr<const Story>& story = m_parts.document.story();
    PlayedLesson lesson = lessonToPlay();
    if (playback.lesson().questions.empty() && !lesson.questions.empty()) {
        m_predict->setChecked(m_asksByDefault);
    }
    const std::optional<std::size_t> chapter = sameChapterIn(lesson, playback);
    m_keepsEnding = m_keepsEnding && !lesson.chapters.empty();
    m_parts.views.setStory(
        story, matchingPositionIn(*story, *m_parts.views.scene().story, playback.position()),
        std::move(lesson), chapter);
    loadQuestions();
}

void LessonGuide::showChapterViewAndTrack()
{
    const PlayedLesson& lesson = m_parts.playback.lesson();
    std::optional<std::size_t> chapter = chapterAt(lesson, m_parts.playback.position());
    if (chapter > 0U && lesson.chapters[*chapter].isClosing) {
        --*chapter;
    }
    if (chapter) {
        const ChapterDisplay& display = *lesson.chapters[*chapter].display;
        showViewAndTrack(display.view, display.track);
    }
}

void LessonGuide::startOver()
{
    m_keepsEnding = !m_parts.playback.lesson().chapters.empty();
    loadQuestions();
    followPlayback();
}

void LessonGuide::followMode(const Mode& before)
{
    if (m_parts.mode.current().offersLesson() != before.offersLesson() &&
        m_parts.document.story() && m_parts.document.story() == m_parts.views.scene().story) {
        begin();
    }
    updateActions();
}

bool LessonGuide::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        updateActions();
    }
    return false;
}

void LessonGuide::followPlayback()
{
    const Playback& playback = m_parts.playback;
    m_questions.followPlayhead();
    const bool isAtEnding =
        playback.chapter() ? playback.targetState().isClosing : playback.isAtEnd();
    if (isAtEnding && !playback.origin()) {
        m_keepsEnding = false;
    }
    updateHiddenFuture();
    updateActions();
}

void LessonGuide::setPredicting(bool isOn)
{
    if (!m_parts.playback.lesson().questions.empty()) {
        m_asksByDefault = isOn;
    }
    loadQuestions();
    if (isOn && !m_questions.nextOpen()) {
        m_parts.playback.goToFirst();
    }
}

void LessonGuide::loadQuestions()
{
    const std::vector<PlayedQuestion>& own = m_parts.playback.lesson().questions;
    m_questions.setQuestions(!m_predict->isChecked() ? std::vector<PlayedQuestion>()
                             : own.empty() ? questionsAtKeySteps(*m_parts.document.story())
                                           : own);
}

void LessonGuide::updateQuestionCard()
{
    const QuestionSession::Round* asked = m_questions.asked();
    const QWidget* focused = QApplication::focusWidget();
    if (!asked && focused && m_card->isAncestorOf(focused)) {
        m_parts.views.view().setFocus();
    }
    Mode mode = m_parts.mode.current();
    mode.isAsking = asked != nullptr;
    // Earlier chapters may be about the bounds, so only a lesson's next question hides them.
    mode.hidesBounds =
        std::ranges::any_of(m_questions.rounds(), [&](const QuestionSession::Round& each) {
            return each.result == QuestionSession::Result::Open && each.question.asksForBounds &&
                   (each.question.chapter == 0 || &each == m_questions.nextOpen());
        });
    m_parts.mode.set(mode);
    if (asked) {
        m_card->setRound(*asked);
    }
    updateHiddenFuture();
    emit changed();
}

QString LessonGuide::title() const
{
    if (!m_parts.document.story()) {
        return {};
    }
    const Scenario& scenario = m_parts.document.story()->scenario();
    return !m_questions.nextOpen()             ? qt(scenario.title)
           : scenario.lesson->question.empty() ? "Predict, then see"
                                               : qt(scenario.lesson->question);
}

QString LessonGuide::answerText() const
{
    constexpr std::size_t longest = 40;
    const QuestionSession::Round* round = m_questions.justAnswered();
    if (!round) {
        return {};
    }
    const std::string& answer = round->question.choices[round->question.right];
    return answer.size() <= longest ? "Answer: " + qt(answer) : QString();
}

void LessonGuide::updateHiddenFuture()
{
    const bool forces = m_keepsEnding || m_questions.asked() || m_questions.nextOpen();
    if (std::exchange(m_forcesHideFuture, forces) == forces) {
        return;
    }
    if (forces) {
        m_wasFutureHidden = m_parts.hideFuture->isChecked();
    }
    m_parts.hideFuture->setChecked(forces || m_wasFutureHidden);
}

void LessonGuide::updateActions()
{
    const Playback& playback = m_parts.playback;
    const bool isShown = m_parts.document.story() && m_stage->isVisible();
    const bool hasChapters = isShown && !playback.lesson().chapters.empty();
    m_previous->setEnabled(hasChapters && playback.chapterBehind());
    m_next->setEnabled(hasChapters && playback.chapterAhead());
    m_chapters->menuAction()->setEnabled(hasChapters);
    for (QAction* action : m_authoringActions + QList{m_predict, m_follow}) {
        action->setEnabled(isShown && m_parts.mode.current().offersLesson());
    }
}

void LessonGuide::listChapters()
{
    constexpr qsizetype longest = 80;
    Playback& playback = m_parts.playback;
    const bool hidesFuture = m_parts.views.scene().hideFuture;
    m_chapters->clear();
    for (std::size_t index = 0; index < playback.lesson().chapters.size(); ++index) {
        const QString text =
            QString::number(index + 1) + ". " +
            withLiteralAmpersands(chapterTitle(playback, index, hidesFuture).left(longest));
        QAction* entry = withId(
            ActionId::GoToChapter,
            m_chapters->addAction(text, this, [&playback, index] { playback.goToChapter(index); }));
        entry->setCheckable(true);
        entry->setChecked(index == playback.chapter());
    }
}

void LessonGuide::showViewAndTrack(std::optional<ViewKind> view, std::optional<int> track)
{
    if (track) {
        m_parts.views.setTrack(*track);
    }
    if (view) {
        m_parts.views.showView(*view);
    }
}

} // namespace rollscope::app
