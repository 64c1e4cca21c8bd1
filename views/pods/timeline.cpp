#include "views/pods/timeline.h"

#include "views/common/boxes.h"
#include "views/common/motion.h"
#include "views/pods/lanes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rollscope::views {

namespace {

constexpr double tallestRow = 170;
constexpr double outageStrip = 15;

} // namespace

std::vector<Timeline::Row> timelineRows(const PlayedTrack& track, const Frame& frame,
                                        std::size_t played)
{
    const std::vector<DeploymentId> shown = shownDeployments(frame, track.trace.firstFrame());
    std::vector<Timeline::Row> rows;
    for (const Pod& pod : frame.pods) {
        const ReplicaSet* owner = pod.owner ? &frame.replicaSets[*pod.owner] : nullptr;
        if (!owner || std::ranges::count(shown, owner->owner) == 0) {
            continue;
        }
        const std::vector<PodSpan>& spans = track.lives[pod.id].spans;
        const auto end = std::ranges::upper_bound(spans, played, {}, &PodSpan::played);
        if (end != spans.begin()) {
            rows.push_back({pod.id, owner->version.hue, {spans.begin(), end}});
        }
    }
    return rows;
}

void placeRows(Timeline& timeline, double places)
{
    const QRectF& area = timeline.rowsArea;
    timeline.pitch = std::min(area.height() / std::max(places, 1.0), tallestRow);
    QRectF rest = centred(area, area.width(), timeline.pitch * places);
    for (Timeline::Row& row : timeline.rows) {
        row.rect = cutTop(rest, timeline.pitch);
    }
}

Timeline layOutTimeline(const Scene& scene, int track, const QRectF& area)
{
    const PlayedTrack& played = scene.story->track(track);
    const auto index = static_cast<std::size_t>(track);
    const Motion motion = motionOf(scene);
    Timeline timeline;
    timeline.replicas = played.trace.firstFrame().focused().object->replicas;
    double places = 0;
    if (scene.hideFuture) {
        const auto rowsAt = [&](const Snapshot& snapshot) {
            return timelineRows(played, snapshot.frames[index], snapshot.position.played[index]);
        };
        // Always leave room for one rollout, so that the rows seldom move.
        const auto placesFor = [&](const std::vector<Timeline::Row>& rows) {
            return std::max(static_cast<double>(rows.size()), 2.0 * timeline.replicas);
        };
        timeline.rows = rowsAt(*motion.later);
        places = placesFor(timeline.rows);
        if (!motion.isStill()) {
            places = std::lerp(placesFor(rowsAt(*motion.earlier)), places, motion.share);
        }
    } else {
        timeline.rows =
            timelineRows(played, played.trace.lastFrame(), played.trace.events().size());
        places = static_cast<double>(timeline.rows.size());
    }

    QRectF rest = area;
    cutTop(rest, 8);
    cutBottom(rest, tickLabelHeight);
    const bool isRoomy = rest.height() / std::max(places, 1.0) >= 40;
    timeline.gutter = cutLeft(rest, isRoomy ? 64 : 48);
    timeline.axis = TimeAxis(scene, rest);
    cutTop(rest, outageStrip);
    timeline.rowsArea = rest;
    placeRows(timeline, places);
    for (const Interval& outage : played.summary.outages) {
        if (outage.from < timeline.axis.horizon) {
            timeline.outages.push_back({outage.from, std::min(outage.to, timeline.axis.horizon)});
        }
    }
    return timeline;
}

StyleCounts countByStyle(const Timeline& timeline, int columns)
{
    const TimeScale scale{timeline.axis.scale.window, 0, static_cast<double>(columns)};
    const auto columnFrom = [&](Time time) {
        return static_cast<std::size_t>(
            std::lround(scale.x(std::min(time, timeline.axis.horizon))));
    };
    StyleCounts counts;
    for (const Timeline::Row& row : timeline.rows) {
        for (const PodSpan& span : row.spans) {
            const std::size_t first = columnFrom(span.from);
            const std::size_t end = columnFrom(span.to);
            if (first < end) {
                std::vector<int>& changes = counts[styleOf(span, row.hue)];
                changes.resize(static_cast<std::size_t>(columns) + 1);
                ++changes[first];
                --changes[end];
            }
        }
    }
    for (auto& [style, changes] : counts) {
        changes.pop_back();
        std::partial_sum(changes.begin(), changes.end(), changes.begin());
    }
    return counts;
}

} // namespace rollscope::views
