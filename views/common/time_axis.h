#pragma once

#include "model/simulation/analysis/summary.h"
#include "views/common/canvas.h"
#include "views/common/scene.h"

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
    /// Never before t = 0, where the window may begin.
    Time timeAt(double position) const;
    bool shows(Time time) const { return time >= window.from && time <= window.to; }

    /// Round times within the window from t = 0 on, at least `spacing` apart.
    std::vector<Time> ticks(double spacing) const;
};

// These return the new zoom within `whole`, or nothing if all of `whole` is then visible.

/// A factor under 1 zooms in. The anchor stays where it is on the screen.
std::optional<Interval> zoomed(Interval window, Interval whole, Time anchor, double factor);
std::optional<Interval> panned(Interval window, Interval whole, Duration by);

/// The opacity of everything after the playhead, unless the future is hidden.
inline constexpr double futureOpacity = 0.3;
/// The room that drawTicks needs under a plot.
inline constexpr double tickLabelHeight = 26;

/// A plot area with time on the x axis, and the playhead and horizon of the scene.
struct TimeAxis {
    TimeAxis() = default;
    TimeAxis(const Scene& scene, const QRectF& area);

    QRectF plot;
    TimeScale scale;
    Time playhead = 0s;
    Time horizon = never;

    /// The rectangle that an interval covers in a row, cut off at the horizon; empty if it is out
    /// of view.
    QRectF stretch(Interval interval, double top, double height) const;
    /// The part of the plot after the playhead.
    QRectF future() const;
};

/// Narrows a plot until the chapter's labels fit between its playhead and the right edge of `area`.
/// All tracks' labels count, so that their axes stay alike.
QRectF plotBesideLabels(const Scene& scene, QRectF area);
/// The room for those labels.
QRectF labelColumnOf(const TimeAxis& axis, double right);

/// Draws grid lines with times under them. Call it before drawing the plot.
void drawTicks(const Canvas& canvas, const TimeAxis& axis);

/// Fades everything drawn so far to the right of the playhead. The plot must be on a card.
void fadeFuture(const Canvas& canvas, const TimeAxis& axis);

/// Call this last. The playhead extends 8 units above the plot.
void drawPlayhead(const Canvas& canvas, const TimeAxis& axis);

} // namespace rollscope::views
