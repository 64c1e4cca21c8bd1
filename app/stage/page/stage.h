#pragma once

#include "app/common/document/open_document.h"
#include "app/stage/page/docks.h"
#include "app/stage/playback/transport.h"
#include "app/stage/playback/view_stack.h"

#include <QBoxLayout>

namespace rollscope::app {

class AssumptionsBar;
class DiagnosisCue;
class EditorDock;
class ExplanationPanel;
class KnobsDock;
class LessonGuide;
class TopBar;
class Transport;

/// The page on which a story plays. Docks stand beside the view alone, so that the explanation
/// and the transport always have the window's whole width.
class Stage : public QWidget {
    Q_OBJECT

public:
    Stage(OpenDocument& document, QAction* leave);

    Playback& playback() { return m_playback; }
    ViewStack& views() const { return *m_views; }
    DockArea& docks() const { return *m_dockArea; }
    LessonGuide& lesson() const { return *m_lesson; }
    QMenu* playbackMenu() const { return m_actions.menu; }
    /// The views, the zoom and the docks.
    QMenu* viewMenu() const { return m_viewMenu; }

    void setLook(const Look& look);
    /// Leaves the picture, a large explanation and a thin transport.
    void setPresenting(bool isPresenting);
    void addPresentingButtons(QAction* reset, QAction* stop);
    /// Puts a widget left of the picture and its docks, until it is given another parent.
    void setAside(QWidget* aside);
    void showEditor();
    void findInText();

signals:
    void refused(const QString& headline, const QString& details);

protected:
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void addZoomActions();
    /// With an item in the View menu.
    void addDock(QDockWidget* dock, Qt::DockWidgetArea area);
    void addDocks();
    void addConsole(OpenDocument& document);
    void followLinks(OpenDocument& document);
    void addLesson(OpenDocument& document, QBoxLayout& column);
    void answerCapacityView(OpenDocument& document);
    void begin(const std::shared_ptr<const Story>& story);
    void continueIn(const std::shared_ptr<const Story>& story);
    void showScene(const Scene& scene);
    void updateActions();

    Playback m_playback;
    PlaybackActions m_actions;
    QMenu* m_viewMenu;
    QList<QAction*> m_viewActions;

    ViewStack* m_views;
    DockArea* m_dockArea;
    QHBoxLayout* m_middle = new QHBoxLayout;
    QWidget* m_head = new QWidget; ///< what presenting hides
    DiagnosisCue* m_cue;
    TopBar* m_topBar;
    AssumptionsBar* m_assumptions;
    ExplanationPanel* m_explanation;
    Transport* m_transport;
    EditorDock* m_editor;
    KnobsDock* m_knobs;
    LessonGuide* m_lesson = nullptr;
};

} // namespace rollscope::app
