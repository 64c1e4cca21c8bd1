#include "app/teaching/interview/exercise_page.h"

#include "app/common/document/sources.h"
#include "app/files/saving/file_controller.h"
#include "app/stage/page/stage.h"
#include "app/teaching/challenges/challenge_panel.h"
#include "app/teaching/challenges/exercise_files.h"
#include "app/teaching/challenges/walkthrough_panel.h"
#include "app/teaching/interview/drill_panel.h"
#include "app/teaching/interview/exercise_session.h"
#include "app/teaching/interview/round_summary.h"
#include "views/common/text.h"

#include <QAction>
#include <QApplication>
#include <QStyle>

#include <algorithm>
#include <utility>

namespace rollscope::app {

ExerciseFrame::ExerciseFrame(QAction* next, QAction* leave)
{
    m_card->setProperty("role", "card");
    m_title->setWordWrap(true);
    m_scroll->setProperty("role", "clear");
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->viewport()->setAutoFillBackground(false);
    for (const auto& [button, action] : {std::pair(m_next, next), std::pair(m_leave, leave)}) {
        button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
        connect(button, &Button::clicked, action, &QAction::trigger);
    }

    auto* top = new QHBoxLayout;
    top->addWidget(m_position, 1);
    top->addWidget(m_timeLeft);
    m_buttons->addWidget(m_leave);
    m_buttons->addStretch();
    m_buttons->addWidget(m_next);
    auto* column = new QVBoxLayout(m_card);
    column->addLayout(top);
    column->addWidget(m_title);
    column->addWidget(m_scroll, 1);
    column->addWidget(m_saveError);
    column->addLayout(m_buttons);

    connect(qApp, &QApplication::focusChanged, m_scroll,
            [scroll = m_scroll](QWidget* /*old*/, QWidget* now) {
                if (now != scroll->widget() && scroll->isAncestorOf(now)) {
                    scroll->ensureWidgetVisible(now, 0, 0);
                }
            });
    followLook(this, &ExerciseFrame::restyle);
}

void ExerciseFrame::setBody(QWidget* body)
{
    delete m_scroll->takeWidget();
    if (body == nullptr) {
        return;
    }
    m_scroll->setWidget(body);
    body->setAutoFillBackground(false);
    // A widget joins the end of Tab's order when it gets its parent, and these belong after the
    // body.
    for (Button* button : {m_next, m_leave}) {
        button->setParent(nullptr);
        m_buttons->insertWidget(button == m_leave ? 0 : -1, button);
    }
}

void ExerciseFrame::setHeading(const QString& position, const QString& title)
{
    m_position->setText(position);
    m_title->setText(title);
    setAccessibleName(position + ": " + title);
}

void ExerciseFrame::setTimeLeft(const QString& text, bool isUp)
{
    m_timeLeft->setText(text);
    setRole(*m_timeLeft, isUp ? "harm" : "strong");
}

void ExerciseFrame::setButtons(const QString& next, bool isDone, const QString& leave)
{
    m_next->setVisible(!next.isEmpty());
    m_next->setText(next + " ›");
    m_next->setAccessibleName(next);
    setRole(*m_next, isDone ? "primary" : "");
    m_leave->setText(leave);
    m_leave->setAccessibleName(leave);
}

void ExerciseFrame::setSaveError(const QString& saveError)
{
    m_saveError->setHidden(saveError.isEmpty());
    m_saveError->setToolTip(plainTip(saveError));
}

void ExerciseFrame::setSidePanel(bool isAside)
{
    m_isAside = isAside;
    restyle(lookOf(*this));
}

void ExerciseFrame::restyle(const Look& look)
{
    setMinimumWidth(m_isAside ? look.px(400) : 0);
    setMaximumWidth(m_isAside ? minimumWidth() : QWIDGETSIZE_MAX);
    setRole(*m_title, m_isAside ? "title" : "heading");
    m_card->layout()->setContentsMargins(m_isAside ? look.margins(16, 12) : look.margins(36, 26));
    m_card->layout()->setSpacing(look.px(m_isAside ? 6 : 10));
    layOutCard();
}

void ExerciseFrame::resizeEvent(QResizeEvent* /*event*/)
{
    layOutCard();
}

/// Beside a picture, it has the margins of the picture's own cards.
void ExerciseFrame::layOutCard()
{
    if (m_isAside) {
        m_card->setGeometry(
            rect().adjusted(lookOf(*this).px(20), lookOf(*this).px(14), 0, -lookOf(*this).px(14)));
        return;
    }
    const QSize room = size().shrunkBy(lookOf(*this).margins(20, 20));
    const QSize card = QSize(lookOf(*this).px(1180), lookOf(*this).px(640)).boundedTo(room);
    m_card->setGeometry(QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, card, rect()));
}

ExercisePage::ExercisePage(OpenDocument& document, FileController& files, Stage& stage,
                           ExerciseFrame* frame)
    : m_document(document), m_files(files), m_stage(stage), m_frame(frame)
{
    (new QVBoxLayout(this))->setContentsMargins({});
    layout()->addWidget(m_frame);
}

void ExercisePage::showExercise(const Exercise& exercise)
{
    m_runNames =
        QStringList("interview: " + exerciseKindLabel(exercise.kind) + " " + qt(exercise.id));
    if (exercise.kind == ExerciseKind::Drill) {
        m_panel = new DrillPanel(drillToAsk(exercise), *this);
    } else if (exercise.kind == ExerciseKind::Challenge) {
        m_panel = new ChallengePanel(loadChallenge(exercise.id), *this, m_hidesPicture);
    } else {
        m_panel = new WalkthroughPanel(loadWalkthrough(exercise.id), *this);
    }
    m_frame->setBody(m_panel);
}

void ExercisePage::showSummary(RoundSummary* summary)
{
    m_summary = summary;
    m_frame->setBody(summary);
    summary->setFocus();
}

bool ExercisePage::moveToStageIfOwnRun()
{
    const std::function<void()> onOpened = std::exchange(m_onOpened, {});
    if (!onOpened || m_document.names() != m_runNames) {
        return false;
    }
    m_files.stopTrackingDocument(); // so that edits are never asked about, nor copied for recovery
    m_frame->setSidePanel(true);
    m_stage.setSidePanel(m_frame);
    m_stage.mode().set(&Mode::hasExercise, true);
    m_frame->show();
    onOpened();
    m_panel->setFocus();
    return true;
}

void ExercisePage::clear()
{
    if (std::exchange(m_onOpened, {})) {
        m_document.cancel();
        emit openingCancelled();
    }
    m_panel = nullptr;
    m_summary = nullptr;
    m_frame->setBody(nullptr);
    m_frame->setSidePanel(false);
    m_stage.mode().set(&Mode::hasExercise, false);
    layout()->addWidget(m_frame);
    m_frame->show();
}

bool ExercisePage::openRun(Document document, std::function<void()> onOpened)
{
    if (!m_files.maybeSave()) {
        return false;
    }
    m_onOpened = onOpened ? std::move(onOpened) : [] {};
    m_document.open(m_runNames, std::move(document));
    return true;
}

void ExercisePage::showStep(std::size_t step, ViewKind view)
{
    // An edit may have shortened the run. The view comes first, since it decides a step's parts.
    m_stage.views().showView(view);
    m_stage.playback().goToStep(std::min(step, m_document.story()->steps().size() - 1));
    m_stage.views().showView(view);
}

} // namespace rollscope::app
