#include "app/stage/playback/view_stack.h"

#include "app/common/widgets/action_id.h"
#include "app/common/widgets/look.h"
#include "app/common/widgets/view_list.h"
#include "views/common/text.h"
#include "views/common/time_axis.h"

namespace rollscope::app {

ViewStack::ViewStack(Playback& playback) : m_playback(playback)
{
    for (const ViewEntry& entry : viewList()) {
        View* made = m_views[entry.kind] = entry.make();
        addWidget(made);
        connectViewRequests(*made);

        QAction* choice = withId(entry.action, m_choices->addAction(entry.title()));
        choice->setCheckable(true);
        choice->setShortcut(entry.key());
        connect(choice, &QAction::triggered, this, [this, &entry] { showView(entry.kind); });
    }
    connect(&playback, &Playback::changed, this, &ViewStack::refresh);
    connect(&playback, &Playback::viewWanted, this, &ViewStack::turnTo);
    connect(&playback, &Playback::trackWanted, this, &ViewStack::setTrack);
    connect(&m_planner, &Planner::progressed, this, &ViewStack::updateView);
    showView(m_kind);
    followLook(this, [this](const Look& look) {
        m_scene.theme = look.theme;
        m_scene.scale = look.scale;
        refresh();
    });
}

void ViewStack::connectViewRequests(View& view)
{
    connect(&view, &View::timeRequested, &m_playback, &Playback::goToTime);
    connect(&view, &View::stepRequested, &m_playback, &Playback::goToStep);
    connect(&view, &View::phaseRequested, &m_playback, &Playback::goToPhase);
    connect(&view, &View::trackRequested, this, &ViewStack::setTrack);
    connect(&view, &View::zoomRequested, this, &ViewStack::setZoom);
    connect(&view, &View::selectionRequested, this, &ViewStack::setSelection);
    connect(&view, &View::explanationChanged, this, [this] { emit sceneChanged(m_scene); });
}

void ViewStack::beginDocument(const std::shared_ptr<const Story>& story)
{
    ++m_scene.documentId;
    setStory(story, story->steps().front().position);
}

void ViewStack::setStory(const std::shared_ptr<const Story>& story, const Position& position,
                         PlayedLesson lesson, std::optional<std::size_t> chapter)
{
    m_scene.zoom.reset();
    m_scene.selection.reset();
    m_scene.track = std::min(m_scene.track, story->trackCount() - 1);
    m_editsAllTracks = m_editsAllTracks || story->trackCount() == 1;
    if (m_uncoveredAt == m_playback.moveCount()) {
        ++m_uncoveredAt; // an edit does not cover the view again
    }
    m_playback.setStory(story, position, std::move(lesson), chapter);
    emit selectionChanged(m_scene.selection);
}

void ViewStack::showView(ViewKind kind)
{
    m_uncoveredAt = m_playback.moveCount();
    turnTo(kind);
}

void ViewStack::turnTo(ViewKind kind)
{
    m_kind = kind;
    m_playback.setView(&view());
    refresh();
    setCurrentWidget(&view());
    m_closing->raise();
    m_choices->actions().at(currentIndex())->setChecked(true);
}

void ViewStack::setHideFuture(bool hides)
{
    m_scene.hideFuture = hides;
    refresh();
}

void ViewStack::setMode(const Mode& mode)
{
    if (m_scene.hideCause != mode.hidesCause || m_scene.hideBounds != mode.hidesBounds) {
        m_playback.setHidesCause(mode.hidesCause);
        m_scene.hideBounds = mode.hidesBounds;
        refresh();
    }
}

void ViewStack::setTrack(int track)
{
    m_scene.track = track;
    refresh();
}

std::optional<std::size_t> ViewStack::editedTrack() const
{
    if (m_editsAllTracks) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(m_scene.track);
}

void ViewStack::setEditedTrack(std::optional<std::size_t> track)
{
    m_editsAllTracks = !track;
    setTrack(track ? static_cast<int>(*track) : m_scene.track);
}

void ViewStack::setSelection(const std::optional<Selection>& selection)
{
    m_scene.selection = selection;
    setTrack(selection ? selection->track : m_scene.track);
    emit selectionChanged(m_scene.selection);
}

void ViewStack::setZoom(const std::optional<Interval>& zoom)
{
    m_scene.zoom = zoom;
    refresh();
}

void ViewStack::zoomBy(double factor)
{
    const Interval window = m_scene.timeWindow();
    m_scene.zoom.reset();
    const Time anchor = std::clamp(m_scene.playhead(), window.from, window.to);
    setZoom(zoomed(window, m_scene.timeWindow(), anchor, factor));
}

/// Updates only the current view. The others are updated when they are shown.
void ViewStack::refresh()
{
    m_playback.applyTo(m_scene);
    if (const ChapterDisplay* display = m_scene.nearestDisplay();
        display && display->view != m_kind) {
        m_scene.display = m_scene.displayFrom = nullptr;
    }
    if (m_scene.story) {
        const bool isUncovered = m_uncoveredAt == m_playback.moveCount();
        m_closing->setScene(m_scene, m_playback.lesson(),
                            isUncovered ? 0 : m_playback.closingOpacity());
        updateView();
        emit sceneChanged(m_scene);
    }
}

/// A plan is computed only while the Capacity view is visible.
void ViewStack::updateView()
{
    if (m_kind == ViewKind::Capacity && isVisible()) {
        m_scene.plan = m_planner.request(m_scene);
    } else {
        m_planner.cancel();
        m_scene.plan.reset();
    }
    view().setScene(m_scene);
}

void ViewStack::showEvent(QShowEvent* /*event*/)
{
    if (m_scene.story) {
        updateView();
    }
}

void ViewStack::hideEvent(QHideEvent* /*event*/)
{
    m_planner.cancel();
}

void ViewStack::resizeEvent(QResizeEvent* /*event*/)
{
    m_closing->setGeometry(rect());
}

void returnFocusToViews(const QWidget& field)
{
    if (const auto* views = field.window()->findChild<ViewStack*>()) {
        views->view().setFocus();
    }
}

TrackPicker::TrackPicker(ViewStack& views)
{
    setAccessibleName("Track to change");
    setToolTip("The track that knobs and commands change");
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(14);
    connect(&views, &ViewStack::sceneChanged, this, [this, &views] { follow(views); });
    connect(this, &QComboBox::activated, &views, [&views](int row) {
        views.setEditedTrack(row == 0 ? std::nullopt
                                      : std::optional(static_cast<std::size_t>(row - 1)));
    });
}

void TrackPicker::follow(const ViewStack& views)
{
    const Story& story = *views.scene().story;
    QStringList choices{"All tracks"};
    for (const auto& track : story.scenario().tracks) {
        choices << qt(track->name).simplified();
    }
    if (choices != m_choices) {
        m_choices = choices;
        clear();
        addItems(choices);
        setVisible(story.trackCount() > 1);
    }
    setCurrentIndex(views.editedTrack() ? views.scene().track + 1 : 0);
}

} // namespace rollscope::app
