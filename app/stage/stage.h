#pragma once

#include "app/document/open_document.h"
#include "app/playback/playback_actions.h"
#include "app/playback/view_stack.h"
#include "app/stage/dock_area.h"

#include <QBoxLayout>

namespace rollscope {

class AssumptionsBar;
class DiagnosisCue;
class EditorPanel;
class ExplanationPanel;
class KnobsPanel;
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
    /// Closed until wanted, with an item in the View menu.
    QDockWidget* addDock(const QString& title, const QKeySequence& key, Qt::DockWidgetArea area,
                         QWidget* content);
    void addZoomActions();
    void addStepList();
    void addEditor(OpenDocument& document);
    void showField(const Field& field, int track);
    void addInspector();
    void addKnobs(OpenDocument& document);
    void addConsole(OpenDocument& document);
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
    EditorPanel* m_editor = nullptr;
    KnobsPanel* m_knobs = nullptr;
    LessonGuide* m_lesson = nullptr;
};

} // namespace rollscope
