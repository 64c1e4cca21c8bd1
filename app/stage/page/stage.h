#pragma once

#include "app/common/document/open_document.h"
#include "app/common/widgets/session_mode.h"
#include "app/stage/page/docks.h"
#include "app/stage/playback/transport.h"
#include "app/stage/playback/view_stack.h"

#include <QBoxLayout>

namespace rollscope::app {

class AssumptionsBar;
class CaptionPanel;
class DiagnosisButton;
class EditorDock;
class EvidencePanel;
class KnobsDock;
class LessonGuide;
class ResultBar;
class TopBar;
class Transport;

/// The page that shows a run. Docks are beside the view only, so the caption always has the
/// window's full width.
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
    /// While presenting, the buttons are shown only with the pointer.
    void setPointerShown(bool isShown);
    /// Adds a widget after the caption's progress bar.
    void addAfterProgressBar(QWidget* widget);
    /// Adds a side panel to the left of the view and its docks. Reparent the panel to remove it.
    void setSidePanel(QWidget* aside);
    /// Closes what "Why?" opened. Returns whether it was open.
    bool closeEvidence();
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
    void addCaption(QBoxLayout& column);
    void addPresentingButton(const QString& text, QAction* action);
    void addLesson(OpenDocument& document, QBoxLayout& column);
    void connectCapacityView(OpenDocument& document);
    void begin(const std::shared_ptr<const Story>& story);
    void showScene(const Scene& scene);
    void followMode(const Mode& before);
    void showButtons();
    void updateVisiblePanels();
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
    ResultBar* m_result;
    AssumptionsBar* m_assumptions;
    EvidencePanel* m_evidence;
    CaptionPanel* m_caption;
    Transport* m_transport;
    QWidget* m_foot = new QWidget; ///< after the progress bar
    QWidget* m_presentingButtons = new QWidget;
    bool m_isPointerShown = false;
    EditorDock* m_editor;
    KnobsDock* m_knobs;
    ConsoleDock* m_console = nullptr;
    LessonGuide* m_lesson = nullptr;
};

} // namespace rollscope::app
