#include "app/stage/page/stage.h"

#include "app/common/document/open_document.h"
#include "app/common/document/what_if.h"
#include "app/common/widgets/action_id.h"
#include "app/common/widgets/controls.h"
#include "app/stage/lesson/lesson_guide.h"
#include "app/stage/lesson/question_card.h"
#include "app/stage/page/assumptions_bar.h"
#include "app/stage/page/docks.h"
#include "app/stage/page/result_bar.h"
#include "app/stage/page/top_bar.h"
#include "app/stage/playback/caption_panel.h"
#include "app/stage/playback/evidence_panel.h"
#include "app/stage/playback/step_list.h"
#include "app/stage/playback/transport.h"
#include "model/explanation/story/story.h"
#include "views/capacity/capacity_view.h"
#include "views/common/text.h"

#include <QFrame>
#include <QHBoxLayout>
#include <QVBoxLayout>

namespace rollscope::app {

namespace {

/// A warning above the view while the latest edit is invalid and the view shows an earlier run.
class StaleNotice : public QFrame {
public:
    explicit StaleNotice(OpenDocument& document);
};

StaleNotice::StaleNotice(OpenDocument& document)
{
    setProperty("role", "alarm");
    auto* cause = new ElidedLabel("");
    cause->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* undo = new Button("Undo", "link");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(18, 2, 12, 2);
    row->addWidget(plainLabel("This is the last good run.", "strong"));
    row->addWidget(cause, 1);
    row->addWidget(undo);
    hide();

    connect(undo, &Button::clicked, &document.undoStack(), &QUndoStack::undo);
    connect(&document, &OpenDocument::opened, this, &QWidget::hide);
    connect(&document, &OpenDocument::revised, this, &QWidget::hide);
    connect(&document, &OpenDocument::rejected, this, [this, cause, &document] {
        cause->setLine(qt(document.problems().front().message));
        const QString spoken = "This is the last good run. " + cause->text();
        // Do not announce the same error again on each keystroke.
        if (isHidden() || spoken != accessibleName()) {
            setAccessibleName(spoken);
            show();
            raiseAlert(*this);
        }
    });
}

} // namespace

Stage::Stage(OpenDocument& document, SessionMode& mode, QAction* leave)
    : m_mode(mode), m_actions(m_playback, this),
      m_viewMenu(withId(ActionId::ViewMenu, new QMenu("&View", this))),
      m_views(new ViewStack(m_playback)), m_dockArea(new DockArea),
      m_diagnosisButton(new DiagnosisButton),
      m_topBar(new TopBar(leave, m_views->choices()->actions(), m_diagnosisButton)),
      m_result(new ResultBar(document)), m_assumptions(new AssumptionsBar(document)),
      m_evidence(new EvidencePanel(m_playback)),
      m_caption(new CaptionPanel(m_playback, m_actions.why)),
      m_transport(new Transport(m_playback, m_actions)),
      m_editor(new EditorDock(document, *m_views)), m_knobs(new KnobsDock(document, *m_views))
{
    auto* picture = new QVBoxLayout(m_dockArea->centralWidget());
    picture->setContentsMargins({});
    picture->setSpacing(0);
    picture->addWidget(new StaleNotice(document));
    picture->addWidget(m_views, 1);
    auto* head = new QVBoxLayout(m_head);
    head->setContentsMargins({});
    head->setSpacing(0);
    head->addWidget(m_topBar);
    head->addWidget(m_result);
    head->addWidget(m_assumptions);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_head);
    column->addLayout(m_middle, 1);
    m_middle->addWidget(m_dockArea, 1);
    addCaption(*column);

    m_viewMenu->addActions(m_views->choices()->actions());
    m_viewMenu->addSeparator();
    addZoomActions();
    new DockKeys(this);
    m_viewMenu->addSeparator();
    addDocks();

    connect(m_actions.hideFuture, &QAction::toggled, m_views, &ViewStack::setHideFuture);
    connect(m_views, &ViewStack::sceneChanged, this, &Stage::showScene);
    connect(&mode, &SessionMode::changed, this, &Stage::followMode);
    addLesson(document, *column);
    followLinks(document);
    connectCapacityView(document);
    connect(&document, &OpenDocument::opened, this, [this, &document] { begin(document.story()); });
    connect(&document, &OpenDocument::revised, m_lesson, &LessonGuide::showEditedRun);
    // Last, so that a command moves the playhead after the stage has taken in the new story.
    addConsole(document);
    m_viewActions << m_viewMenu->actions();
    updateActions();
}

void Stage::setSidePanel(QWidget* aside)
{
    m_middle->insertWidget(0, aside);
}

void Stage::addCaption(QBoxLayout& column)
{
    column.addWidget(m_evidence);
    column.addWidget(m_caption);
    for (QWidget* row : {m_foot, m_presentingButtons}) {
        (new QHBoxLayout(row))->setContentsMargins({});
    }
    m_foot->layout()->addWidget(m_presentingButtons);
    m_caption->setFootWidgets(m_transport, m_foot);
    followLook(m_foot, [this](const Look& look) {
        m_foot->setStyleSheet(QString("QLabel, QPushButton { font-size: %1px; }").arg(look.px(16)));
    });
    showButtons();

    connect(m_actions.why, &QAction::toggled, this, [this](bool isOpen) {
        if (!isOpen && m_evidence->isAncestorOf(window()->focusWidget())) {
            m_views->view().setFocus();
        }
        m_evidence->setVisible(isOpen);
        if (isOpen) {
            raiseAlert(*m_evidence);
        }
    });
    connect(m_evidence, &EvidencePanel::closeRequested, this, &Stage::closeEvidence);
}

bool Stage::closeEvidence()
{
    const bool wasOpen = m_actions.why->isChecked();
    m_actions.why->setChecked(false);
    return wasOpen;
}

/// While presenting, shows only the view and the caption.
void Stage::followMode(const Mode& before)
{
    const Mode& mode = m_mode.current();
    updateVisiblePanels();
    if (mode.hidesCause) {
        closeEvidence();
    }
    m_assumptions->setExercise(!mode.offersLesson());
    m_views->setMode(mode);
    if (mode.isPresenting != before.isPresenting) {
        closeEvidence();
        showButtons();
        m_views->view().setFocus();
    }
}

/// Shows the view and what describes it, unless the console has their room.
void Stage::updateVisiblePanels()
{
    const Mode& mode = m_mode.current();
    const bool isShown = m_console == nullptr || !m_console->fillAction()->isChecked();
    // The one that goes is hidden first, so that the view keeps its size.
    mode.isAsking ? m_caption->hide() : m_lesson->card()->hide();
    mode.isAsking ? m_lesson->card()->setVisible(isShown) : m_caption->setVisible(isShown);
    m_head->setVisible(isShown && !mode.isPresenting);
    m_dockArea->centralWidget()->setVisible(isShown);
}

void Stage::addPresentingButtons(QAction* reset, QAction* stop)
{
    addPresentingButton("Reset", reset);
    addPresentingButton("Leave", stop);
}

void Stage::addPresentingButton(const QString& text, QAction* action)
{
    auto* button = new Button(text, "small");
    button->follow(action);
    m_presentingButtons->layout()->addWidget(button);
}

void Stage::addAfterProgressBar(QWidget* widget)
{
    m_foot->layout()->addWidget(widget);
}

void Stage::setPointerShown(bool isShown)
{
    m_isPointerShown = isShown;
    showButtons();
}

void Stage::showButtons()
{
    const bool isPresenting = m_mode.current().isPresenting;
    m_presentingButtons->setVisible(isPresenting);
    m_transport->setVisible(!isPresenting || m_isPointerShown);
    m_foot->setVisible(!isPresenting || m_isPointerShown);
}

void Stage::showEditor()
{
    m_editor->show();
    m_editor->widget()->setFocus();
}

void Stage::findInText()
{
    m_editor->startFinding();
}

void Stage::hideEvent(QHideEvent* /*event*/)
{
    if (m_playback.isPlaying()) {
        m_playback.togglePlay();
    }
    updateActions();
}

void Stage::showEvent(QShowEvent* /*event*/)
{
    updateActions();
}

void Stage::addZoomActions()
{
    constexpr double notch = 0.6;
    withId(ActionId::ZoomIn, m_viewMenu->addAction("Zoom &In on Time", m_views, [this] {
        m_views->zoomBy(notch);
    }))->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    withId(ActionId::ZoomOut, m_viewMenu->addAction("Zoom &Out", Qt::Key_Minus, m_views,
                                                    [this] { m_views->zoomBy(1 / notch); }));
    withId(ActionId::ResetZoom, m_viewMenu->addAction("Show the &Whole Run", Qt::Key_0, m_views,
                                                      [this] { m_views->setZoom(std::nullopt); }));
}

void Stage::addDock(QDockWidget* dock, Qt::DockWidgetArea area)
{
    m_dockArea->add(dock, area);
    m_viewMenu->addAction(dock->toggleViewAction());
}

void Stage::addDocks()
{
    auto* steps = new StepList;
    connect(m_views, &ViewStack::sceneChanged, steps, &StepList::setScene);
    connect(steps, &StepList::stepRequested, &m_playback, &Playback::goToStep);
    auto* stepsDock = new Dock(ActionId::StepsDock, "Steps", Qt::CTRL | Qt::Key_L);
    stepsDock->setWidget(steps);
    auto* inspector = new InspectorDock(*m_views, *m_dockArea, *m_editor);
    connect(m_diagnosisButton, &QPushButton::clicked, inspector,
            [this, inspector] { inspector->showDiagnosis(m_diagnosisButton->track()); });

    addDock(stepsDock, Qt::LeftDockWidgetArea);
    addDock(m_editor, Qt::LeftDockWidgetArea);
    addDock(inspector, Qt::RightDockWidgetArea);
    addDock(m_knobs, Qt::RightDockWidgetArea);
    m_topBar->addButton("Edit", m_editor->toggleViewAction());
    m_topBar->addButton("Knobs", m_knobs->toggleViewAction());
    addPresentingButton("Knobs", m_knobs->toggleViewAction());
}

void Stage::addConsole(OpenDocument& document)
{
    m_console = new ConsoleDock(document, *m_views, m_playback);
    addDock(m_console, Qt::BottomDockWidgetArea);
    m_viewMenu->addAction(m_console->fillAction());
    connect(
        m_console->fillAction(), &QAction::toggled, this, [this, height = 0](bool fills) mutable {
            height = fills ? std::max(m_console->height(), m_console->sizeHint().height()) : height;
            closeEvidence();
            updateVisiblePanels();
            m_dockArea->resizeDocks({m_console}, {height}, Qt::Vertical);
        });
    m_topBar->addButton("kubectl", m_console->toggleViewAction());
    addPresentingButton("kubectl", m_console->toggleViewAction());
    m_actions.menu->addSeparator();
    m_actions.menu->addAction(m_console->forkAction());
    m_viewActions << m_console->forkAction();
    for (PaintedView* view : findChildren<PaintedView*>()) {
        m_console->offerInterventions(*view);
    }
}

void Stage::followLinks(OpenDocument& document)
{
    connect(m_evidence, &EvidencePanel::fieldRequested, m_editor, &EditorDock::showField);
    const NotesList* notes = &m_assumptions->notes();
    connect(notes, &NotesList::fieldRequested, this,
            [this](const Field& field) { m_editor->showField(field, 0); });
    connect(notes, &NotesList::knobRequested, m_knobs, &KnobsDock::reveal);
    connect(
        notes, &NotesList::comparisonRequested, this, [this, &document](const Pitfall& pitfall) {
            try {
                document.apply(withComparisonTracks(document.baseForEdit(), pitfall), {"Show Me"});
                m_views->showView(viewOf(pitfall));
            } catch (const InputError& error) {
                emit refused("The two runs cannot be shown.", error.what());
            }
        });
}

void Stage::addLesson(OpenDocument& document, QBoxLayout& column)
{
    m_lesson =
        new LessonGuide({document, m_mode, m_playback, *m_views, m_actions.hideFuture}, this);
    auto* dock = new LessonDock(document, m_mode, *m_views, m_playback);
    m_dockArea->add(dock, Qt::RightDockWidgetArea);
    m_lesson->addAuthoringActions(dock->lessonActions());
    column.addWidget(m_lesson->card());
    QLabel* score = plainLabel({}, "dim");
    score->hide();
    addAfterProgressBar(score);
    connect(m_actions.hideFuture, &QAction::toggled, m_assumptions,
            &AssumptionsBar::setHidesAdvice);
    connect(m_lesson, &LessonGuide::changed, this, [this, score] {
        m_topBar->setTitle(m_lesson->title());
        m_caption->setRemark(m_lesson->answerText());
        score->setText(m_lesson->questions().score());
        score->setVisible(!score->text().isEmpty());
    });
}

void Stage::connectCapacityView(OpenDocument& document)
{
    auto* view = m_views->findChild<CapacityView*>();
    connect(view, &CapacityView::assumptionsRequested, m_assumptions,
            &AssumptionsBar::askForValues);
    connect(
        view, &CapacityView::boundsRequested, this, [this, &document](int track, Bounds bounds) {
            try {
                document.apply(withWhatIfTrack(document.baseForEdit(), document.story()->scenario(),
                                               static_cast<std::size_t>(track), bounds),
                               {"Play Beside"});
            } catch (const InputError& error) {
                emit refused("No track was added.", error.what());
            }
        });
}

void Stage::begin(const std::shared_ptr<const Story>& story)
{
    m_views->beginDocument(story);
    m_views->setTrack(0);
    m_views->setEditedTrack(std::nullopt);
    m_lesson->begin();
    m_views->view().setFocus();
}

void Stage::showScene(const Scene& scene)
{
    m_diagnosisButton->setScene(scene);
    m_result->setWithheld(scene.hideFuture || !m_mode.current().offersLesson());
    m_caption->setScene(scene);
    m_evidence->setScene(scene);
    // A screen reader speaks the changes of what has the focus, which is mostly the view.
    if (const QString spoken = m_caption->accessibleDescription();
        spoken != m_views->view().accessibleDescription()) {
        m_views->view().setAccessibleDescription(spoken);
    }
    updateActions();
}

void Stage::updateActions()
{
    m_actions.update(m_playback, isVisible());
    for (QAction* action : m_viewActions) {
        action->setEnabled(isVisible());
    }
}

} // namespace rollscope::app
