#pragma once

#include "views/common/canvas.h"
#include "views/common/scene.h"
#include "views/common/time_scale.h"

namespace rollscope::views {

/// How strongly the future is drawn, unless it is hidden.
inline constexpr double futureOpacity = 0.3;
/// The room that drawTicks needs under a plot.
inline constexpr double tickLabelHeight = 22;

/// A plot with time across it, and what may be seen of that time.
struct TimeAxis {
    TimeAxis() = default;
    TimeAxis(const Scene& scene, const QRectF& area);

    QRectF plot;
    TimeScale scale;
    Time playhead = 0s;
    Time horizon = never;

    /// The part of a row that an interval takes, up to the horizon; empty if none is in view.
    QRectF stretch(Interval interval, double top, double height) const;
    /// The part of the plot after the playhead.
    QRectF future() const;
};

/// Faint lines across the plot and clock times under it. Draw it first.
void drawTicks(const Canvas& canvas, const TimeAxis& axis);

/// Makes all that has been drawn after the playhead pale. The plot must be on a card.
void veilFuture(const Canvas& canvas, const TimeAxis& axis);

/// Draw it last. Its head stands 8 units above the plot.
void drawPlayhead(const Canvas& canvas, const TimeAxis& axis);

} // namespace rollscope::views
