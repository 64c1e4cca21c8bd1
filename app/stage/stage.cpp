#include "app/stage/stage.h"

#include "app/console/kubectl_console.h"
#include "app/console/playhead_menus.h"
#include "app/document/what_if.h"
#include "app/editor/editor_panel.h"
#include "app/knobs/knobs_panel.h"
#include "app/lesson/lesson_bar.h"
#include "app/lesson/lesson_guide.h"
#include "app/lesson/question_card.h"
#include "app/playback/explanation_panel.h"
#include "app/playback/step_list.h"
#include "app/playback/transport.h"
#include "app/stage/assumptions_bar.h"
#include "app/stage/diagnosis_cue.h"
#include "app/stage/stale_notice.h"
#include "app/stage/top_bar.h"
#include "app/widgets/window_keys.h"
#include "model/story/same_moment.h"
#include "views/capacity/capacity_view.h"
#include "views/inspector/inspector_view.h"

#include <QGuiApplication>
#include <QSlider>
#include <QVBoxLayout>

namespace rollscope {

Stage::Stage(OpenDocument& document, QAction* leave)
    : m_actions(m_playback, this), m_viewMenu(new QMenu("&View", this)),
      m_views(new ViewStack(m_playback)), m_dockArea(new DockArea), m_cue(new DiagnosisCue),
      m_topBar(new TopBar(leave, m_views->choices()->actions(), m_cue)),
      m_assumptions(new AssumptionsBar(document)), m_explanation(new ExplanationPanel),
      m_transport(new Transport(m_playback, m_actions))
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
    head->addWidget(m_assumptions);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_head);
    column->addLayout(m_middle, 1);
    m_middle->addWidget(m_dockArea, 1);
    column->addWidget(m_explanation);
    column->addWidget(m_transport);

    m_viewMenu->addActions(m_views->choices()->actions());
    m_viewMenu->addSeparator();
    addZoomActions();
    new DockKeys(this);
    m_viewMenu->addSeparator();
    addStepList();
    addEditor(document);
    addInspector();
    addKnobs(document);
    m_viewActions = m_viewMenu->actions();
    updateActions();

    connect(m_actions.hideFuture, &QAction::toggled, m_views, &ViewStack::setHideFuture);
    connect(m_views, &ViewStack::sceneChanged, this, &Stage::showScene);
    addLesson(document, *column);
    answerCapacityView(document);
    connect(&document, &OpenDocument::opened, this, [this, &document] { begin(document.story()); });
    connect(&document, &OpenDocument::revised, this,
            [this, &document] { continueIn(document.story()); });
    // Last, so that a command moves the playhead after the stage has taken in the new story.
    addConsole(document);
}

void Stage::setLook(const Look& look)
{
    m_topBar->setLook(look);
    m_assumptions->setLook(look);
    m_knobs->setLook(look);
    m_transport->setLook(look);
    m_editor->setLook(look);
    m_lesson->setLook(look);
    m_views->setLook(look);
}

void Stage::setAside(QWidget* aside)
{
    m_middle->insertWidget(0, aside);
    m_lesson->yieldTo(aside);
}

void Stage::setPresenting(bool isPresenting)
{
    m_head->setVisible(!isPresenting);
    m_transport->setThin(isPresenting);
    m_explanation->setLarge(isPresenting);
    m_views->view().setFocus();
    showScene(m_views->scene());
}

void Stage::addPresentingButtons(QAction* reset, QAction* stop)
{
    m_transport->addWhileThin("Reset", reset);
    m_transport->addWhileThin("Leave", stop);
}

void Stage::hideEvent(QHideEvent* /*event*/)
{
    m_playback.pause();
    updateActions();
}

void Stage::showEvent(QShowEvent* /*event*/)
{
    updateActions();
}

QDockWidget* Stage::addDock(const QString& title, const QKeySequence& key, Qt::DockWidgetArea area,
                            QWidget* content)
{
    QDockWidget* dock = m_dockArea->add(title, area, content);
    dock->toggleViewAction()->setShortcut(key);
    m_viewMenu->addAction(dock->toggleViewAction());
    return dock;
}

void Stage::addZoomActions()
{
    constexpr double notch = 0.6;
    m_viewMenu->addAction("Zoom &In on Time", m_views, [this] { m_views->zoomBy(notch); })
        ->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    m_viewMenu->addAction("Zoom &Out", Qt::Key_Minus, m_views,
                          [this] { m_views->zoomBy(1 / notch); });
    m_viewMenu->addAction("Show the &Whole Run", Qt::Key_0, m_views,
                          [this] { m_views->setZoom(std::nullopt); });
}

void Stage::addStepList()
{
    auto* steps = new StepList;
    addDock("Steps", Qt::CTRL | Qt::Key_L, Qt::LeftDockWidgetArea, steps);
    connect(m_views, &ViewStack::sceneChanged, steps, &StepList::setScene);
    connect(steps, &StepList::stepRequested, &m_playback, &Playback::goToStep);
}

void Stage::addEditor(OpenDocument& document)
{
    m_editor = new EditorPanel(document);
    QDockWidget* dock = addDock("Editor", Qt::CTRL | Qt::Key_E, Qt::LeftDockWidgetArea, m_editor);
    // The file's name is its heading.
    dock->setTitleBarWidget(new QWidget(dock));
    m_topBar->addButton("Edit", dock->toggleViewAction());
    connect(dock->toggleViewAction(), &QAction::triggered, this,
            [this](bool isShown) { isShown ? m_editor->setFocus() : m_views->view().setFocus(); });
    connect(m_editor, &EditorPanel::left, this, [this] { m_views->view().setFocus(); });
    connect(m_explanation, &ExplanationPanel::fieldRequested, this,
            [this](const Field& field) { showField(field, m_playback.position().track); });
    connect(&m_assumptions->notes(), &NotesList::fieldRequested, this,
            [this](const Field& field) { showField(field, 0); });
}

void Stage::showField(const Field& field, int track)
{
    showEditor();
    m_editor->showField(field, m_views->scene().story->track(track).trace.track());
}

void Stage::showEditor()
{
    m_editor->parentWidget()->show();
}

void Stage::findInText()
{
    showEditor();
    m_editor->startFinding();
}

void Stage::addInspector()
{
    auto* inspector = new InspectorView;
    QDockWidget* dock =
        addDock("Inspector", Qt::CTRL | Qt::Key_I, Qt::RightDockWidgetArea, inspector);
    // It draws its own heading, on a card like those of the views.
    dock->setTitleBarWidget(new QWidget(dock));
    (new QVBoxLayout(dock->titleBarWidget()))->setContentsMargins({});
    m_views->answer(*inspector);
    connect(
        m_views, &ViewStack::sceneChanged, inspector, [this, dock, inspector](const Scene& scene) {
            const bool isRescaled = scene.scale != inspector->scene().scale;
            inspector->setScene(scene);
            if (isRescaled) {
                inspector->updateGeometry();
                m_dockArea->resizeDocks({dock}, {inspector->sizeHint().width()}, Qt::Horizontal);
            }
        });
    connect(inspector, &InspectorView::fieldRequested, this, &Stage::showField);
    connect(inspector, &InspectorView::closeRequested, dock, &QWidget::close);
    connect(m_views, &ViewStack::selectionChanged, dock,
            [dock](const std::optional<Selection>& selection) {
                const bool mayOpen = dock->toggleViewAction()->isVisible();
                dock->setVisible((selection && mayOpen) || !dock->isHidden());
            });
    connect(m_cue, &QPushButton::clicked, dock, [this, dock] {
        m_views->setTrack(m_cue->track());
        m_views->setSelection(std::nullopt);
        dock->show();
    });
}

void Stage::addKnobs(OpenDocument& document)
{
    m_knobs = new KnobsPanel(document, *m_views);
    QDockWidget* dock = addDock("Knobs", Qt::CTRL | Qt::Key_T, Qt::RightDockWidgetArea, m_knobs);
    dock->setTitleBarWidget(new QWidget(dock));
    (new QVBoxLayout(dock->titleBarWidget()))->setContentsMargins({});
    m_topBar->addButton("Knobs", dock->toggleViewAction());
    m_transport->addWhileThin("Knobs", dock->toggleViewAction());
    // Whoever opens them by key needs the keys there. After a click, the arrows still step.
    connect(dock->toggleViewAction(), &QAction::triggered, this, [this](bool isShown) {
        if (!isShown) {
            m_views->view().setFocus();
        } else if (QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier)) {
            m_knobs->findChild<QSlider*>()->setFocus(Qt::TabFocusReason);
        }
    });
    connect(m_knobs, &KnobsPanel::closeRequested, dock, &QWidget::close);
    connect(&m_assumptions->notes(), &NotesList::knobRequested, dock, [this, dock](Knob knob) {
        m_views->setEditedTrack({});
        dock->show();
        m_knobs->reveal(knob);
    });
    connect(&m_assumptions->notes(), &NotesList::proofRequested, this,
            [this, &document](const Pitfall& pitfall) {
                m_views->showView(pitfall.view);
                document.apply(pitfall.proof, {"Show Me"});
            });
}

void Stage::addConsole(OpenDocument& document)
{
    auto* edits = new PlayheadEdits(document, *m_views, m_playback, this);
    m_actions.menu->addSeparator();
    QAction* forkHere =
        m_actions.menu->addAction("For&k Here", Qt::CTRL | Qt::SHIFT | Qt::Key_K, this,
                                  [this, edits] { forkOrAsk(*edits, m_views->scene(), this); });
    auto* console = new KubectlConsole(*edits, *m_views, forkHere);
    QDockWidget* dock = addDock("kubectl", Qt::CTRL | Qt::Key_K, Qt::BottomDockWidgetArea, console);
    dock->setTitleBarWidget(new QWidget(dock));
    m_dockArea->setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    m_dockArea->setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    m_topBar->addButton("kubectl", dock->toggleViewAction());
    m_transport->addWhileThin("kubectl", dock->toggleViewAction());
    m_viewActions << forkHere << dock->toggleViewAction();
    updateActions();

    connect(&document, &OpenDocument::opened, console, &KubectlConsole::begin);
    connect(dock->toggleViewAction(), &QAction::triggered, console, [this, console](bool isOpen) {
        (isOpen ? static_cast<QWidget*>(console) : &m_views->view())->setFocus();
    });
    // A screen has no height for both the console and a large explanation.
    connect(dock->toggleViewAction(), &QAction::toggled, this,
            [this](bool isOpen) { m_explanation->setLarge(m_head->isHidden() && !isOpen); });
    connect(edits, &PlayheadEdits::said, dock,
            [dock](Voice voice) { dock->setVisible(voice == Voice::Error || !dock->isHidden()); });
    for (const PaintedView* view : findChildren<PaintedView*>()) {
        connect(view, &PaintedView::menuRequested, edits,
                [this, edits](const Selection& subject, const QPoint& onScreen) {
                    m_playback.pause();
                    showInterventions(*edits, m_views->scene(), subject, onScreen, this);
                });
    }
}

void Stage::addLesson(OpenDocument& document, QBoxLayout& column)
{
    m_lesson = new LessonGuide(
        {document, m_playback, *m_views, m_actions.hideFuture, m_explanation}, this);
    column.insertWidget(column.indexOf(m_head) + 1, m_lesson->bar());
    column.insertWidget(column.indexOf(m_explanation), m_lesson->card());
    connect(m_actions.hideFuture, &QAction::toggled, m_assumptions,
            &AssumptionsBar::setHidesAdvice);
    connect(m_lesson, &LessonGuide::titleChanged, this,
            [this] { m_topBar->setTitle(m_lesson->title()); });
}

void Stage::answerCapacityView(OpenDocument& document)
{
    auto* view = m_views->findChild<CapacityView*>();
    connect(view, &CapacityView::assumptionsRequested, m_assumptions,
            &AssumptionsBar::askForValues);
    connect(view, &CapacityView::boundsRequested, this,
            [this, &document](int track, Bounds bounds) {
                try {
                    document.apply(withWhatIfTrack(document.playedAsLatest(),
                                                   document.story()->scenario(),
                                                   static_cast<std::size_t>(track), bounds),
                                   {"Play Beside"});
                } catch (const InputError& error) {
                    emit refused("No track was added.", error.what());
                }
            });
}

void Stage::begin(const std::shared_ptr<const Story>& story)
{
    m_views->setStory(story, story->steps().front().position);
    const ChapterStart* opening = chapterAt(*story, 0);
    m_views->setTrack(opening ? opening->track.value_or(0) : 0);
    m_views->setEditedTrack(std::nullopt);
    m_views->showView(lessonViewAt(*story, 0));
    m_views->view().setFocus();
}

void Stage::continueIn(const std::shared_ptr<const Story>& story)
{
    m_views->setStory(story, sameMomentIn(*story, *m_views->scene().story, m_playback.position()));
}

void Stage::showScene(const Scene& scene)
{
    m_cue->setScene(scene);
    m_explanation->explain(m_views->view());
    m_explanation->setHidden(scene.hideCause || m_lesson->predictor().asked());
    // A screen reader speaks the changes of what has the focus, which is mostly the view.
    if (const QString spoken = m_explanation->accessibleDescription();
        spoken != m_views->view().accessibleDescription()) {
        m_views->view().setAccessibleDescription(spoken);
    }
    m_transport->setScene(scene);
    updateActions();
}

void Stage::updateActions()
{
    m_actions.update(m_playback, isVisible());
    for (QAction* action : m_viewActions) {
        action->setEnabled(isVisible());
    }
}

} // namespace rollscope
