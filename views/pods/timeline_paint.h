#pragma once

#include "views/pods/timeline.h"

namespace rollscope::views {

/// The outages and the Pods' lives, and nothing else.
void drawLives(const Canvas& canvas, const Timeline& timeline);

/// Draws the whole timeline: ticks, bars, labels, the faded future and the playhead.
void drawTimeline(const Canvas& canvas, const Timeline& timeline, const Scene& scene, int track);

} // namespace rollscope::views
