#pragma once

#include "views/history/path_layout.h"

namespace rollscope::views {

/// Part of the way from one layout of the undo path to another.
void drawPath(const Canvas& canvas, const PathLayout& earlier, const PathLayout& later,
              double share, const Scene& scene);

} // namespace rollscope::views
