#pragma once

#include "app/common/widgets/action_id.h"
#include "model/base/yaml/value.h"
#include "model/editing/knob_table.h"
#include "views/common/painted_view.h"

#include <QDockWidget>
#include <QMainWindow>

namespace rollscope::app {

class ConsoleSession;
class EditorPanel;
class KnobsPanel;
class OpenDocument;
class Playback;
class PlayheadEdits;
class SessionMode;
class ViewStack;

/// A dock beside the view. Its title is also its object name in the saved window state.
class Dock : public QDockWidget {
public:
    Dock(ActionId id, const QString& title, const QKeySequence& key);

protected:
    /// For a panel that draws its own heading, and so needs no title bar.
    void setPanelWithoutTitleBar(QWidget* panel);
};

/// Holds the view and the docks around it.
class DockArea : public QMainWindow {
public:
    DockArea();

    /// Adds a dock, initially closed.
    void add(QDockWidget* dock, Qt::DockWidgetArea area);
    bool isAnyOpen() const;
    void closeAll();

    /// Which docks are open, on which sides and how large.
    QByteArray arrangement() const;
    /// Restores the docks. While hidden the area has no size, so this is repeated when it is shown.
    void arrange(const QByteArray& arrangement);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QList<QDockWidget*> m_docks;
    QByteArray m_awaited;
};

/// The dock with the text editor.
class EditorDock : public Dock {
public:
    EditorDock(OpenDocument& document, ViewStack& views);

    // Each opens the dock.
    void showField(const Field& field, int track);
    void startFinding();

private:
    ViewStack& m_views;
    EditorPanel* m_panel;
};

/// The dock with the inspector. It opens when an object is selected, and its links open the editor.
class InspectorDock : public Dock {
public:
    InspectorDock(ViewStack& views, DockArea& area, EditorDock& editor);

    /// Opens on the page that says why that track is stuck.
    void showDiagnosis(int track);

private:
    ViewStack& m_views;
};

/// The dock with the knobs.
class KnobsDock : public Dock {
public:
    KnobsDock(OpenDocument& document, ViewStack& views);

    /// Opens the dock, selects all tracks and focuses the knob.
    void reveal(Knob knob);

private:
    ViewStack& m_views;
    KnobsPanel* m_panel;
};

/// The dock in which a lesson is written.
class LessonDock : public Dock {
public:
    LessonDock(OpenDocument& document, const SessionMode& mode, ViewStack& views,
               Playback& playback);

    /// The one that opens the dock, and those that add to the lesson.
    const QList<QAction*>& lessonActions() const { return m_actions; }

private:
    QList<QAction*> m_actions;
};

/// The kubectl console. It also reports the edits that menus make at the playhead, and opens by
/// itself when one is refused.
class ConsoleDock : public Dock {
public:
    ConsoleDock(OpenDocument& document, ViewStack& views, Playback& playback);

    QAction* forkAction() const { return m_fork; }
    /// Checked while the console has the room of the picture.
    QAction* fillAction() const { return m_fill; }
    ConsoleSession& session() const { return *m_session; }
    /// Connects the view's menus and controls.
    void offerInterventions(PaintedView& view);

private:
    ViewStack& m_views;
    Playback& m_playback;
    PlayheadEdits* m_edits;
    ConsoleSession* m_session;
    QAction* m_fork;
    QAction* m_fill;
};

} // namespace rollscope::app
