#pragma once

#include "app/common/document/open_document.h"
#include "app/common/widgets/session_mode.h"
#include "app/stage/page/docks.h"
#include "app/stage/playback/transport.h"
#include "app/stage/playback/view_stack.h"

#include <QBoxLayout>

namespace rollscope::app {

class AssumptionsBar;
class DiagnosisButton;
class EditorDock;
class ExplanationPanel;
class KnobsDock;
class LessonGuide;
class TopBar;
class Transport;

/// The page that shows a run. Docks are beside the view only, so the explanation and the playback
/// controls always have the window's full width.
class Stage : public QWidget {
    Q_OBJECT

public:
    Stage(OpenDocument& document, SessionMode& mode, QAction* leave);

    SessionMode& mode() const { return m_mode; }
    Playback& playback() { return m_playback; }
    ViewStack& views() const { return *m_views; }
    DockArea& docks() const { return *m_dockArea; }
    ConsoleDock& console() const { return *m_console; }
    LessonGuide& lesson() const { return *m_lesson; }
    QMenu* playbackMenu() const { return m_actions.menu; }
    /// The views, the zoom and the docks.
    QMenu* viewMenu() const { return m_viewMenu; }

    void addPresentingButtons(QAction* reset, QAction* stop);
    /// Adds a side panel to the left of the view and its docks. Reparent the panel to remove it.
    void setSidePanel(QWidget* aside);
    void showEditor();
    void findInText();

signals:
    void refused(const QString& headline, const QString& details);

protected:
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void addZoomActions();
    /// Also adds its action to the View menu.
    void addDock(QDockWidget* dock, Qt::DockWidgetArea area);
    void addDocks();
    void addConsole(OpenDocument& document);
    void followLinks(OpenDocument& document);
    void addLesson(OpenDocument& document, QBoxLayout& column);
    void connectCapacityView(OpenDocument& document);
    void begin(const std::shared_ptr<const Story>& story);
    void continueIn(const std::shared_ptr<const Story>& story);
    void showScene(const Scene& scene);
    void followMode(const Mode& before);
    void sizeExplanation();
    void updateActions();

    SessionMode& m_mode;
    Playback m_playback;
    PlaybackActions m_actions;
    QMenu* m_viewMenu;
    QList<QAction*> m_viewActions;

    ViewStack* m_views;
    DockArea* m_dockArea;
    QHBoxLayout* m_middle = new QHBoxLayout;
    QWidget* m_head = new QWidget; ///< what presenting hides
    DiagnosisButton* m_diagnosisButton;
    TopBar* m_topBar;
    AssumptionsBar* m_assumptions;
    ExplanationPanel* m_explanation;
    Transport* m_transport;
    EditorDock* m_editor;
    KnobsDock* m_knobs;
    ConsoleDock* m_console = nullptr;
    LessonGuide* m_lesson = nullptr;
};

} // namespace rollscope::app
