#pragma once

#include "model/simulation/analysis/summary.h"

#include <optional>
#include <vector>

namespace rollscope::views {

/// Maps a time range to a range of x coordinates.
struct TimeScale {
    Interval window{0s, 1s};
    double left = 0;
    double right = 1;

    /// Times outside the window, including `never`, map to the nearer edge.
    double x(Time time) const;
    Time timeAt(double position) const;
    bool shows(Time time) const { return time >= window.from && time <= window.to; }

    /// Round times within the window, at least `spacing` apart.
    std::vector<Time> ticks(double spacing) const;
};

// These return the new zoom within `whole`, or nothing if all of `whole` is then visible.

/// A factor under 1 zooms in. The anchor stays where it is on the screen.
std::optional<Interval> zoomed(Interval window, Interval whole, Time anchor, double factor);
std::optional<Interval> panned(Interval window, Interval whole, Duration by);

} // namespace rollscope::views
