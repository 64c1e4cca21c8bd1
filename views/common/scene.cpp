#include "views/common/scene.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace rollscope::views {

Frame withoutCauses(Frame frame)
{
    frame.simulator = {};
    for (const Revision& each : frame.revisions) {
        frame.revisions[each.id].refusal.reset();
        frame.revisions[each.id].version.label = "rev " + std::to_string(each.number);
    }
    for (const Pod& pod : frame.pods) {
        frame.pods[pod.id].unschedulable.reset();
        frame.pods[pod.id].volumeWait.reset();
    }
    return frame;
}

Snapshot::Snapshot(const Story& story, const Position& at, bool hidesCause)
    : position(at), step(story.stepAt(at))
{
    frames.reserve(static_cast<std::size_t>(story.trackCount()));
    for (int track = 0; track < story.trackCount(); ++track) {
        frames.push_back(hidesCause ? withoutCauses(story.frame(track, at))
                                    : story.frame(track, at));
    }
}

Time Scene::playhead() const
{
    const Motion motion = motionOf(*this);
    const Time start = motion.earlier->position.time;
    const Duration way = motion.later->position.time - start;
    return start + Duration(std::llround(static_cast<double>(way.count()) * motion.share));
}

Time Scene::horizon() const
{
    if (!hideFuture) {
        return never;
    }
    // Data that is looked up by time would reveal later steps at the same time, so stop 1 ms
    // earlier if there are any.
    const std::span<const Step> later = story->steps().subspan(motionOf(*this).later->step + 1);
    const bool hasLaterStepNow = !later.empty() && later.front().position.time == playhead();
    return hasLaterStepNow ? std::max<Time>(playhead() - 1ms, 0s) : playhead();
}

Interval Scene::timeWindow() const
{
    if (zoom) {
        return *zoom;
    }
    if (hideFuture) {
        // An axis that ran to the end would give away a stall before it has happened.
        return {0s, std::max<Time>(playhead() * 5 / 4, 30s)};
    }
    const Time end = std::max<Time>(story->end(), 10s);
    return {0s, end + end / 16};
}

Scene sceneAt(const std::shared_ptr<const Story>& story, std::size_t step, const Theme& theme)
{
    const Position& position = story->steps()[step].position;
    return {.story = story,
            .now = std::make_shared<const Snapshot>(*story, position),
            .theme = &theme,
            .track = position.track};
}

Motion motionOf(const Scene& scene)
{
    if (!scene.from || scene.blend >= 1) {
        return {scene.now.get(), scene.now.get()};
    }
    if (scene.blend <= 0) {
        return {scene.from.get(), scene.from.get()};
    }
    // Rounded so that 1 - 0.7 equals 0.3 exactly, and both directions draw the same pixels.
    constexpr double grain = 4096;
    const double share = std::round(scene.blend * grain) / grain;
    const Position& from = scene.from->position;
    const Position& now = scene.now->position;
    if (std::tie(from.time, from.played) <= std::tie(now.time, now.played)) {
        return {scene.from.get(), scene.now.get(), share};
    }
    return {scene.now.get(), scene.from.get(), 1 - share};
}

QRectF between(const QRectF& from, const QRectF& to, double share)
{
    return {std::lerp(from.x(), to.x(), share), std::lerp(from.y(), to.y(), share),
            std::lerp(from.width(), to.width(), share),
            std::lerp(from.height(), to.height(), share)};
}

TrackSnapshot::TrackSnapshot(const Story& story, const Snapshot& snapshot, int trackIndex)
    : track(trackIndex), frame(snapshot.frames[static_cast<std::size_t>(track)]),
      past(story.track(track).trace.events().first(
          snapshot.position.played[static_cast<std::size_t>(track)])),
      stepEvents(story.eventsOf(snapshot.step, track)),
      highlight(story.highlight(snapshot.step, track))
{
    while (!stepEvents.empty() && indexOf(stepEvents.back().id) >= past.size()) {
        stepEvents = stepEvents.first(stepEvents.size() - 1);
    }
}

std::optional<int> TrackSnapshot::previousSize(const Revision& revision) const
{
    for (const Event& event : stepEvents) {
        const auto* resized = event.as<RevisionResized>();
        if (resized && resized->revision == revision.id && resized->from != revision.desired) {
            return resized->from;
        }
    }
    return std::nullopt;
}

QStringList TrackSnapshot::desiredWordings(const Revision& revision) const
{
    QString count = QString::number(revision.desired);
    if (const std::optional<int> former = previousSize(revision)) {
        count.prepend(QString("%1 → ").arg(*former));
    }
    return {count + " desired", count};
}

} // namespace rollscope::views
