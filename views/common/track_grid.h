#pragma once

#include <QRectF>

#include <vector>

namespace rollscope {

/// A card for each track. They stand side by side while each can be `narrowest` wide, and
/// otherwise in two rows, or in a tall area, one above the other. All have the same size.
std::vector<QRectF> trackGrid(const QRectF& area, int tracks, double narrowest = 440);

} // namespace rollscope
