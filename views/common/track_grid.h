#pragma once

#include "model/base/layers.h"

#include <QRectF>

#include <vector>

namespace rollscope::views {

/// A card for each track, side by side. Where they cannot be `narrowest` wide, they stand one above
/// the other in a tall area, and in any other, four stand in two rows. All have the same size.
std::vector<QRectF> trackGrid(const QRectF& area, int tracks, double narrowest = 440);

} // namespace rollscope::views
