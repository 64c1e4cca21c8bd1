#pragma once

#include "app/common/document/planner.h"
#include "app/common/widgets/session_mode.h"
#include "app/stage/playback/closing_panel.h"
#include "app/stage/playback/playback.h"

#include <QActionGroup>
#include <QComboBox>
#include <QStackedWidget>

#include <map>

namespace rollscope::app {

/// Holds the views and the Scene that they draw, shows one view, and handles their requests.
class ViewStack : public QStackedWidget {
    Q_OBJECT

public:
    explicit ViewStack(Playback& playback);

    const Scene& scene() const { return m_scene; }
    ViewKind kind() const { return m_kind; }
    View& view() const { return *m_views.at(m_kind); }
    const Planner& planner() const { return m_planner; }
    /// One for each view, with its key.
    QActionGroup* choices() const { return m_choices; }
    /// The track that knobs and commands change, which is the one shown; nothing for all of them.
    std::optional<std::size_t> editedTrack() const;

    /// Shows the first step of a newly opened document, which gets a new id.
    void beginDocument(const std::shared_ptr<const Story>& story);
    /// Also resets the zoom and the selection, which belong to one run.
    void setStory(const std::shared_ptr<const Story>& story, const Position& position,
                  PlayedLesson lesson = {}, std::optional<std::size_t> chapter = {});
    /// Also uncovers the view at a closing chapter.
    void showView(ViewKind kind);
    void setHideFuture(bool hides);
    void setMode(const Mode& mode);
    void setTrack(int track);
    void setEditedTrack(std::optional<std::size_t> track);
    void setSelection(const std::optional<Selection>& selection);
    void setZoom(const std::optional<Interval>& zoom);
    /// Zooms around the playhead. A factor below 1 zooms in.
    void zoomBy(double factor);
    /// Connects a view's request signals. Also used for views in docks.
    void connectViewRequests(View& view);

signals:
    /// Also when only the view's own explanation has changed. It always has a story.
    void sceneChanged(const rollscope::views::Scene& scene);
    void selectionChanged(const std::optional<rollscope::views::Selection>& selection);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void turnTo(ViewKind kind);
    void refresh();
    void updateView();

    Playback& m_playback;
    Scene m_scene;
    Planner m_planner;
    ViewKind m_kind = ViewKind::Cluster;
    bool m_editsAllTracks = true;
    ClosingPanel* m_closing = new ClosingPanel(this);
    int m_uncoveredAt = 0; ///< the Playback::moveCount() at which a view was last asked for
    std::map<ViewKind, View*> m_views;
    QActionGroup* m_choices = new QActionGroup(this);
};

/// Moves the focus from a text field to the view, so that Space and the arrow keys control playback
/// again.
void returnFocusToViews(const QWidget& field);

/// Chooses the track that knobs and commands change, or all. Hidden while there is only one.
class TrackPicker : public QComboBox {
public:
    explicit TrackPicker(ViewStack& views);

private:
    void follow(const ViewStack& views);

    QStringList m_choices;
};

} // namespace rollscope::app
