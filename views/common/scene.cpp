#include "views/common/scene.h"

#include "views/common/motion.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {

Snapshot::Snapshot(const Story& story, const Position& at) : position(at), step(story.stepAt(at))
{
    frames.reserve(static_cast<std::size_t>(story.trackCount()));
    for (int track = 0; track < story.trackCount(); ++track) {
        frames.push_back(story.frame(track, at));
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
    const bool instantGoesOn = !later.empty() && later.front().position.time == playhead();
    return instantGoesOn ? std::max<Time>(playhead() - 1ms, 0s) : playhead();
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

} // namespace rollscope::views
