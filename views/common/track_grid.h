#pragma once

#include "model/base/layers.h"

#include <QRectF>

#include <vector>

namespace rollscope::views {

/// Divides an area into equal cards, one per track, side by side. If that makes them narrower than
/// `narrowest`, they are stacked in a tall area, and otherwise four cards form two rows.
std::vector<QRectF> trackGrid(const QRectF& area, int tracks, double narrowest = 440);

} // namespace rollscope::views
