#include "views/common/track_grid.h"

#include "views/common/shapes.h"

#include <cassert>

namespace rollscope::views {

std::vector<QRectF> trackGrid(const QRectF& area, int tracks, double narrowest)
{
    assert(tracks > 0);
    const auto share = [](double length, int parts) {
        return (length - cardGap * (parts - 1)) / parts;
    };
    int columns = tracks;
    if (share(area.width(), columns) < narrowest) {
        const bool stacks =
            share(area.width(), 2) < narrowest && area.height() > area.width() * 0.7;
        columns = stacks ? 1 : (tracks == 4 ? 2 : tracks);
    }
    const QSizeF size(share(area.width(), columns),
                      share(area.height(), (tracks + columns - 1) / columns));
    std::vector<QRectF> cards;
    for (int track = 0; track < tracks; ++track) {
        const int row = track / columns;
        cards.emplace_back(area.topLeft() + QPointF((track % columns) * (size.width() + cardGap),
                                                    row * (size.height() + cardGap)),
                           size);
    }
    return cards;
}

} // namespace rollscope::views
