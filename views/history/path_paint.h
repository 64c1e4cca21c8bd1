#pragma once

#include "views/history/path_layout.h"

namespace rollscope::views {

/// Draws the animation between two layouts, at `share` from 0 to 1.
void drawPath(const Canvas& canvas, const PathLayout& earlier, const PathLayout& later,
              double share, const Scene& scene);

} // namespace rollscope::views
