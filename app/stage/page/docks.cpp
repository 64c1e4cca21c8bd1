#include "app/stage/page/docks.h"

#include "app/stage/authoring/lesson_editor.h"
#include "app/stage/console/kubectl_console.h"
#include "app/stage/console/picture_menus.h"
#include "app/stage/console/playhead_edits.h"
#include "app/stage/editor/editor_panel.h"
#include "app/stage/knobs/knobs_panel.h"
#include "app/stage/playback/playback.h"
#include "app/stage/playback/view_stack.h"
#include "views/inspector/inspector_view.h"

#include <QAction>
#include <QGuiApplication>
#include <QSlider>
#include <QVBoxLayout>

#include <algorithm>
#include <utility>

namespace rollscope::app {

Dock::Dock(ActionId id, const QString& title, const QKeySequence& key) : QDockWidget(title)
{
    setObjectName(title);
    setFeatures(DockWidgetClosable | DockWidgetMovable);
    withId(id, toggleViewAction())->setShortcut(key);
}

void Dock::setPanelWithoutTitleBar(QWidget* panel)
{
    setWidget(panel);
    setTitleBarWidget(new QWidget(this));
    (new QVBoxLayout(titleBarWidget()))->setContentsMargins({});
}

DockArea::DockArea()
{
    setWindowFlags(Qt::Widget);
    setCentralWidget(new QWidget);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

void DockArea::add(QDockWidget* dock, Qt::DockWidgetArea area)
{
    addDockWidget(area, dock);
    dock->hide();
    m_docks << dock;
    // There is no room for two docks on one side, so opening one closes the other.
    connect(dock->toggleViewAction(), &QAction::toggled, dock, [this, dock](bool isShown) {
        for (QDockWidget* other : m_docks) {
            if (isShown && other != dock && dockWidgetArea(other) == dockWidgetArea(dock)) {
                other->hide();
            }
        }
    });
}

bool DockArea::isAnyOpen() const
{
    return !std::ranges::all_of(m_docks, &QWidget::isHidden);
}

void DockArea::closeAll()
{
    std::ranges::for_each(m_docks, &QWidget::hide);
}

QByteArray DockArea::arrangement() const
{
    return m_awaited.isEmpty() ? saveState() : m_awaited;
}

void DockArea::arrange(const QByteArray& arrangement)
{
    m_awaited = isVisible() ? QByteArray() : arrangement;
    restoreState(arrangement);
}

void DockArea::showEvent(QShowEvent* /*event*/)
{
    restoreState(std::exchange(m_awaited, {}));
}

EditorDock::EditorDock(OpenDocument& document, ViewStack& views)
    : Dock(ActionId::EditorDock, "Editor", Qt::CTRL | Qt::Key_E), m_views(views),
      m_panel(new EditorPanel(document))
{
    setPanelWithoutTitleBar(m_panel);
    connect(toggleViewAction(), &QAction::triggered, this,
            [this](bool isShown) { isShown ? m_panel->setFocus() : m_views.view().setFocus(); });
    connect(m_panel, &EditorPanel::left, this, [this] { m_views.view().setFocus(); });
}

void EditorDock::showField(const Field& field, int track)
{
    show();
    m_panel->showField(field, m_views.scene().story->track(track).trace.track());
}

void EditorDock::startFinding()
{
    show();
    m_panel->startFinding();
}

InspectorDock::InspectorDock(ViewStack& views, DockArea& area, EditorDock& editor)
    : Dock(ActionId::InspectorDock, "Inspector", Qt::CTRL | Qt::Key_I), m_views(views)
{
    auto* inspector = new InspectorView;
    setPanelWithoutTitleBar(inspector);
    views.connectViewRequests(*inspector);
    connect(&views, &ViewStack::sceneChanged, this, [this, &area, inspector](const Scene& scene) {
        const bool isRescaled = scene.scale != inspector->scene().scale;
        inspector->setScene(scene);
        if (isRescaled) {
            inspector->updateGeometry();
            area.resizeDocks({this}, {inspector->sizeHint().width()}, Qt::Horizontal);
        }
    });
    connect(&views, &ViewStack::selectionChanged, this,
            [this](const std::optional<Selection>& selection) {
                const bool mayOpen = toggleViewAction()->isVisible();
                setVisible((selection && mayOpen) || !isHidden());
            });
    connect(inspector, &InspectorView::fieldRequested, &editor, &EditorDock::showField);
    connect(inspector, &InspectorView::closeRequested, this, &QWidget::close);
}

void InspectorDock::showDiagnosis(int track)
{
    m_views.setTrack(track);
    m_views.setSelection(std::nullopt);
    show();
}

KnobsDock::KnobsDock(OpenDocument& document, ViewStack& views)
    : Dock(ActionId::KnobsDock, "Knobs", Qt::CTRL | Qt::Key_T), m_views(views),
      m_panel(new KnobsPanel(document, views))
{
    setPanelWithoutTitleBar(m_panel);
    // Take the focus only when opened by shortcut, so that the arrow keys still step after a click.
    connect(toggleViewAction(), &QAction::triggered, this, [this](bool isShown) {
        if (!isShown) {
            m_views.view().setFocus();
        } else if (QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier)) {
            m_panel->findChild<QSlider*>()->setFocus(Qt::TabFocusReason);
        }
    });
    connect(m_panel, &KnobsPanel::closeRequested, this, &QWidget::close);
}

void KnobsDock::reveal(Knob knob)
{
    m_views.setEditedTrack({});
    show();
    m_panel->reveal(knob);
}

LessonDock::LessonDock(OpenDocument& document, const SessionMode& mode, ViewStack& views,
                       Playback& playback)
    : Dock(ActionId::LessonDock, "Lesson", Qt::CTRL | Qt::SHIFT | Qt::Key_L),
      m_actions{toggleViewAction()}
{
    auto* editor = new LessonEditor(document, views, playback);
    setPanelWithoutTitleBar(editor);
    toggleViewAction()->setText("&Edit the Lesson");
    const auto addAdder = [&](ActionId id, const QString& text, Qt::Key key, LessonPart part) {
        QAction* action = m_actions.emplace_back(withId(id, new QAction(text, this)));
        action->setShortcut(Qt::CTRL | Qt::SHIFT | key);
        connect(action, &QAction::triggered, this, [this, editor, part] {
            show();
            editor->add(part);
        });
    };
    addAdder(ActionId::AddChapter, "Add C&hapter Here", Qt::Key_H, LessonPart::Chapter);
    addAdder(ActionId::AddQuestion, "Add Q&uestion Here", Qt::Key_U, LessonPart::Question);

    connect(editor, &LessonEditor::closeRequested, toggleViewAction(), &QAction::trigger);
    connect(toggleViewAction(), &QAction::triggered, this, [&views, editor](bool isShown) {
        isShown ? editor->findChild<QListWidget*>()->setFocus() : views.view().setFocus();
    });
    // An exercise has no lesson to write, even if saved settings open the dock.
    const auto followMode = [this, &mode] {
        if (!mode.current().offersLesson()) {
            hide();
        }
    };
    connect(&mode, &SessionMode::changed, this, followMode);
    connect(this, &QDockWidget::visibilityChanged, this, followMode, Qt::QueuedConnection);
}

ConsoleDock::ConsoleDock(OpenDocument& document, ViewStack& views, Playback& playback)
    : Dock(ActionId::ConsoleDock, "kubectl", Qt::CTRL | Qt::Key_K), m_views(views),
      m_playback(playback), m_edits(new PlayheadEdits(document, views, playback, this)),
      m_session(new ConsoleSession(document, views, playback, *m_edits, this)),
      m_fork(withId(ActionId::Fork, new QAction("For&k Here", this))),
      m_fill(withId(ActionId::FillConsole, new QAction("Hide the Picture", this)))
{
    m_fill->setCheckable(true);
    m_fill->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_M);
    m_fork->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_K);
    auto* console = new KubectlConsole(*m_session, *m_edits, views, m_fork, m_fill);
    setPanelWithoutTitleBar(console);

    connect(m_fork, &QAction::triggered, this,
            [this] { forkOrAsk(*m_edits, m_views.scene(), window()); });
    connect(&document, &OpenDocument::opened, console, &KubectlConsole::resetForNewDocument);
    connect(m_fill, &QAction::toggled, this, [this, console](bool fills) {
        if (fills) {
            show();
            console->setFocus();
        }
    });
    connect(this, &QDockWidget::visibilityChanged, this,
            [this] { m_fill->setChecked(m_fill->isChecked() && !isHidden()); });
    connect(toggleViewAction(), &QAction::triggered, this, [this, console](bool isShown) {
        isShown ? console->setFocus() : m_views.view().setFocus();
    });
    connect(m_edits, &PlayheadEdits::printed, this,
            [this](OutputKind kind) { setVisible(kind == OutputKind::Error || !isHidden()); });
}

void ConsoleDock::offerInterventions(PaintedView& view)
{
    connectPictureMenus(view, *m_edits, m_views, m_playback);
}

} // namespace rollscope::app
