#pragma once

#include "views/capacity/track_use.h"

#include <span>

namespace rollscope::views {

struct UseLegendEntry {
    PodStyle style;
    QString word;
};

/// The versions by their hue, then the states by their fill.
using UseLegend = std::vector<UseLegendEntry>;

/// Of what has been seen by the horizon.
UseLegend legendOf(std::span<const TrackUse> uses, Time horizon);

double legendWidth(const UseLegend& legend);

/// From the right. Where many versions do not fit, the earliest go.
void paintUseLegend(const Canvas& canvas, const UseLegend& legend, QRectF box);

} // namespace rollscope::views
