#pragma once

#include "views/pods/lane_layout.h"

namespace rollscope::views {

/// Part of the way from one layout of a track's lanes to another.
void drawLanes(const Canvas& canvas, const LaneStack& earlier, const LaneStack& later, double share,
               const Scene& scene, int track);

} // namespace rollscope::views
