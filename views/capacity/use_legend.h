#pragma once

#include "views/capacity/track_use.h"

#include <span>

namespace rollscope::views {

struct UseLegendEntry {
    PodStyle style;
    QString word;
};

/// The versions with their hues, then the states with their fills.
using UseLegend = std::vector<UseLegendEntry>;

/// A legend of the versions and states that occur by the horizon.
UseLegend legendOf(std::span<const TrackUse> uses, Time horizon);

double legendWidth(const UseLegend& legend);

/// Draws from the right. If space runs out, the oldest versions are dropped.
void paintUseLegend(const Canvas& canvas, const UseLegend& legend, QRectF box);

} // namespace rollscope::views
