#include "views/pods/pods_view.h"

#include "views/common/scene.h"
#include "views/common/text.h"
#include "views/pods/lanes.h"
#include "views/pods/timeline.h"
#include "views/pods/track_layout.h"

#include <utility>

namespace rollscope::views {

/// The layout of all tracks at one snapshot, with the inputs that it depends on.
struct PodsView::SnapshotLayout {
    std::shared_ptr<const Snapshot> snapshot;
    QRectF area;
    bool hideFuture = false;
    bool hideBounds = false;
    std::vector<TrackLayout> tracks;
};

namespace {

void addTrackTargets(const TrackLayout& layout, int track, std::vector<HitArea>& targets)
{
    const TrackHeader& header = layout.header;
    targets.push_back(
        {.rect = layout.areas.header,
         .tip =
             QStringList{header.name, header.settings.first(), header.serving.first()}.join('\n'),
         .group = track});
    for (const LaneLayout& lane : layout.lanes.lanes) {
        targets.push_back({.rect = lane.rect,
                           .selection = Selection{track, lane.lane.id},
                           .tip = lane.lane.tip,
                           .group = track});
        lane.pods.addTargets(track, targets);
    }
    targets.push_back(
        {.rect = layout.areas.gauge, .tip = describeGauge(layout.gauge), .group = track});
    if (layout.areas.figures.isEmpty()) {
        return;
    }
    for (std::size_t index = 0; const RowFigure& figure : layout.figures) {
        targets.push_back({.rect = figureRect(layout.areas.figures, index++),
                           .tip = figure.value + ' ' + figure.label.first() + '\n' + figure.tip,
                           .group = track});
    }
}

/// A click on a bar also seeks to that time, so the selected Pod always exists.
void addRowTargets(const Timeline& timeline, const Scene& scene, int track,
                   std::vector<HitArea>& targets)
{
    if (timeline.isStacked()) {
        return;
    }
    const Frame& now = scene.now->frames[static_cast<std::size_t>(track)];
    const Frame& names = scene.story->track(track).trace.lastFrame();
    for (const Timeline::Row& row : timeline.rows) {
        const Interval life{row.spans.front().from, row.spans.back().to};
        HitArea target{.rect = timeline.axis.stretch(life, row.rect.top(), row.rect.height()),
                       .selection = Selection{track, row.pod},
                       .group = track,
                       .takesFocus = false};
        if (!now.pods.contains(row.pod)) {
            target.tip = qt(names.pods[row.pod].name) + "\nCreated at " + qt(clockText(life.from));
            targets.push_back(target);
            continue;
        }
        targets.push_back(target);
        target.rect = {timeline.gutter.left(), row.rect.top(), timeline.gutter.width() - 4,
                       row.rect.height()};
        targets.push_back(target);
    }
}

} // namespace

PodsView::PodsView(QWidget* parent) : PaintedView(parent)
{
    setAccessibleName("Pods");
}

PodsView::~PodsView() = default;

std::shared_ptr<const PodsView::SnapshotLayout> PodsView::layOutSnapshot(const Snapshot& snapshot,
                                                                         const QRectF& area) const
{
    const Scene& shown = scene();
    for (const auto& cached : {m_earlier, m_later}) {
        if (cached && cached->snapshot.get() == &snapshot && cached->area == area &&
            cached->hideFuture == shown.hideFuture && cached->hideBounds == shown.hideBounds) {
            return cached;
        }
    }
    std::vector<TrackLayout> tracks = layOutTracks(*shown.story, snapshot, area, shown.hideFuture);
    if (shown.hideCause) {
        for (TrackLayout& track : tracks) {
            hideCause(track);
        }
    }
    for (std::size_t index = 0; shown.hideBounds && index < tracks.size(); ++index) {
        hideBounds(tracks[index].header, *snapshot.frames[index].focused().object);
        hideBounds(tracks[index].gauge);
    }
    return std::make_shared<const SnapshotLayout>(
        SnapshotLayout{&snapshot == shown.now.get() ? shown.now : shown.from, area,
                       shown.hideFuture, shown.hideBounds, std::move(tracks)});
}

QSizeF PodsView::minimumArea() const
{
    const int tracks = scene().story->trackCount();
    return {tracks == 1 ? 520.0 : 1000.0, tracks <= 2 ? 300.0 : presentedHeight};
}

HitAreas PodsView::layOut(const QRectF& area)
{
    const Motion motion = motionOf(scene());
    auto later = layOutSnapshot(*motion.later, area);
    m_earlier = motion.isStatic() ? later : layOutSnapshot(*motion.earlier, area);
    m_later = std::move(later);

    HitAreas controls;
    m_timelines.clear();
    for (int track = 0; const TrackLayout& after : m_later->tracks) {
        const TrackLayout& before = m_earlier->tracks[m_timelines.size()];
        const QRectF room = between(before.areas.timeline, after.areas.timeline, motion.share);
        const Timeline& timeline = m_timelines.emplace_back(layOutTimeline(scene(), track, room));
        controls.axes.push_back(timeline.axis);
        addTrackTargets(motion.later == scene().now.get() ? after : before, track,
                        controls.targets);
        addRowTargets(timeline, scene(), track, controls.targets);
        ++track;
    }
    return controls;
}

void PodsView::paint(const Canvas& canvas) const
{
    const double share = motionOf(scene()).share;
    for (std::size_t index = 0; index < m_timelines.size(); ++index) {
        const int track = static_cast<int>(index);
        const TrackLayout& before = m_earlier->tracks[index];
        const TrackLayout& after = m_later->tracks[index];
        const TrackLayout& nearest = share < 0.5 ? before : after;
        const TrackAreas areas = between(before.areas, after.areas, share);
        drawCard(canvas, areas.card);
        drawHeader(canvas, areas.header, nearest.header);
        drawLanes(canvas, before.lanes, after.lanes, share, scene(), track);
        drawGauge(canvas, areas.gauge, before.gauge, after.gauge, share);
        if (!areas.divider.isNull()) {
            drawLine(canvas, areas.divider, canvas.theme.line);
        }
        drawTimeline(canvas, m_timelines[index], scene(), track);
        if (!areas.figures.isEmpty()) {
            drawFigures(canvas, areas.figures, nearest.figures);
        }
    }
}

} // namespace rollscope::views
