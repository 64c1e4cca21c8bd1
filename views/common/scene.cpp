#include "views/common/scene.h"

#include <array>
#include <cmath>
#include <numeric>
#include <tuple>

namespace rollscope::views {
namespace {

/// A scene's two displays, each with the strength of its highlights and labels.
std::array<std::pair<const ChapterDisplay*, double>, 2> emphasesOf(const Scene& scene)
{
    return {{{scene.displayFrom.get(), scene.emphasisFrom}, {scene.display.get(), scene.emphasis}}};
}

/// The summed strength of the displays whose own highlights pass a test.
template <typename Test>
double emphasisWhere(const Scene& scene, Test test)
{
    double sum = 0;
    for (const auto& [display, strength] : emphasesOf(scene)) {
        sum += display && display->highlights && test(*display->highlights) ? strength : 0;
    }
    return std::min(sum, 1.0);
}

/// Whether a display chooses among the parts of this part's view.
bool listsParts(const ChapterDisplay* display, ViewPart part)
{
    return display && display->view == entryOf(part).view && !display->parts.empty();
}

} // namespace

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

const ChapterDisplay* Scene::nearestDisplay() const
{
    return displayFrom && displayBlend < 0.5 ? displayFrom.get() : display.get();
}

std::vector<int> Scene::drawnTracks() const
{
    if (const ChapterDisplay* nearest = nearestDisplay()) {
        return nearest->tracks;
    }
    std::vector<int> all(static_cast<std::size_t>(story->trackCount()));
    std::iota(all.begin(), all.end(), 0);
    return all;
}

double Scene::visibility(ViewPart viewPart, bool byDefault) const
{
    const auto in = [&](const ChapterDisplay* shown) {
        const bool isShown = listsParts(shown, viewPart)
                                 ? std::ranges::count(shown->parts, viewPart) > 0
                                 : byDefault;
        return isShown ? 1.0 : 0.0;
    };
    if (!displayFrom || (display && displayFrom->view != display->view)) {
        return in(nearestDisplay());
    }
    return std::lerp(in(displayFrom.get()), in(display.get()), displayBlend);
}

bool Scene::reserves(ViewPart viewPart, bool byDefault) const
{
    const ChapterDisplay* nearest = nearestDisplay();
    if (!nearest || nearest->view != entryOf(viewPart).view) {
        return byDefault;
    }
    return std::ranges::count(nearest->reservedParts, viewPart) > 0 ||
           std::ranges::count(nearest->parts, viewPart) > 0 ||
           (byDefault && nearest->reservesDefaultParts);
}

double Scene::highlightShare() const
{
    return emphasisWhere(*this, [](const std::vector<PictureObject>&) { return true; });
}

double Scene::lighting(const PictureObject& object) const
{
    return emphasisWhere(*this, [&](const std::vector<PictureObject>& lit) {
        return std::ranges::binary_search(lit, object);
    });
}

double Scene::dimming(const PictureObject& object) const
{
    return emphasisWhere(*this, [&](const std::vector<PictureObject>& lit) {
        return !lit.empty() && !std::ranges::binary_search(lit, object);
    });
}

std::vector<ShownLabel> Scene::labels() const
{
    std::vector<ShownLabel> shown;
    for (const auto& [each, strength] : emphasesOf(*this)) {
        if (each && strength > 0 && nearestDisplay() && each->view == nearestDisplay()->view) {
            for (const PlayedLabel& label : each->labels) {
                shown.push_back({&label, strength});
            }
        }
    }
    return shown;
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
        // Early on it begins before t = 0, so that what already runs can be seen.
        const Duration past = std::max<Duration>(playhead(), 10s);
        return {playhead() - past, playhead() + past / 12};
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
    : track(trackIndex), frame(snapshot.frames[track]),
      past(story.track(track).trace.events().first(snapshot.position.played[track])),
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
    if (!revision.isReplicaSet) {
        return {count + (revision.desired == 1 ? " Pod" : " Pods"), count};
    }
    if (const std::optional<int> former = previousSize(revision)) {
        count.prepend(QString("%1 → ").arg(*former));
    }
    return {count + " desired", count};
}

} // namespace rollscope::views
