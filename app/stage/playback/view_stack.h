#pragma once

#include "app/common/widgets/look.h"
#include "app/stage/playback/playback.h"

#include <QActionGroup>
#include <QComboBox>
#include <QStackedWidget>

#include <map>

namespace rollscope::app {

/// The views, one of them in front, and the Scene that they draw. It answers what they ask for.
class ViewStack : public QStackedWidget {
    Q_OBJECT

public:
    explicit ViewStack(Playback& playback);

    const Scene& scene() const { return m_scene; }
    ViewKind kind() const { return m_kind; }
    View& view() const { return *m_views.at(m_kind); }
    /// One for each view, with its number key.
    QActionGroup* choices() const { return m_choices; }
    /// The track that knobs and commands change, which is the one shown; nothing for all of them.
    std::optional<std::size_t> editedTrack() const;

    /// Forgets the zoom and the selection, which belong to one run.
    void setStory(const std::shared_ptr<const Story>& story, const Position& position);
    void showView(ViewKind kind);
    void setLook(const Look& look);
    void setHideFuture(bool hides);
    void setHideCause(bool hides);
    void setTrack(int track);
    void setEditedTrack(std::optional<std::size_t> track);
    void setSelection(const std::optional<Selection>& selection);
    void setZoom(const std::optional<Interval>& zoom);
    /// About the playhead; a factor under 1 zooms in.
    void zoomBy(double factor);
    /// Does what a view asks for, also one that stands in a dock.
    void answer(View& view);

signals:
    /// Also when only the view's own explanation has changed. It always has a story.
    void sceneChanged(const rollscope::views::Scene& scene);
    void selectionChanged(const std::optional<rollscope::views::Selection>& selection);

private:
    void refresh();

    Playback& m_playback;
    Scene m_scene;
    ViewKind m_kind = ViewKind::Pods;
    bool m_editsAllTracks = true;
    std::map<ViewKind, View*> m_views;
    QActionGroup* m_choices = new QActionGroup(this);
};

/// From a text field in their window, so that Space and the arrows are the transport's again.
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
