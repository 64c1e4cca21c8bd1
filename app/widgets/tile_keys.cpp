#include "app/widgets/tile_keys.h"

#include <algorithm>
#include <tuple>

namespace rollscope {

QWidget* tileBeside(std::span<QWidget* const> tiles, const QWidget& from, int arrowKey)
{
    const int direction = arrowKey == Qt::Key_Right || arrowKey == Qt::Key_Down ? 1 : -1;
    if (arrowKey == Qt::Key_Left || arrowKey == Qt::Key_Right) {
        const auto index = std::ranges::find(tiles, &from) - tiles.begin() + direction;
        return index >= 0 && index < std::ssize(tiles) ? tiles[index] : nullptr;
    }
    // The nearest row in that direction, and in it the nearest column.
    const auto distance = [&](const QWidget* other) {
        const QPoint away = other->mapToGlobal(QPoint()) - from.mapToGlobal(QPoint());
        const int down = away.y() * direction;
        return std::tuple(down <= 0, down, std::abs(away.x()));
    };
    QWidget* nearest = std::ranges::min(tiles, {}, distance);
    return std::get<bool>(distance(nearest)) ? nullptr : nearest;
}

} // namespace rollscope
