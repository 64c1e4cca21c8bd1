#pragma once

#include "views/pods/lane_layout.h"

namespace rollscope::views {

/// Draws the animation between two layouts of a track's lanes, at `share` from 0 to 1.
void drawLanes(const Canvas& canvas, const LaneStack& earlier, const LaneStack& later, double share,
               const Scene& scene, int track);

} // namespace rollscope::views
