#pragma once

#include "model/base/layers.h"

namespace rollscope::views {

/// From now on assistive technology sees each target of a PaintedView as a child of it.
void makePaintedViewsAccessible();

} // namespace rollscope::views
