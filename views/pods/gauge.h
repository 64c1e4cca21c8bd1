#pragma once

#include "views/common/canvas.h"
#include "views/common/pod_look.h"

namespace rollscope::views {

/// A bar of the focus workload's Pods, with marks at the minimum available and the maximum total.
/// Lengths are in Pods.
struct Gauge {
    struct Run {
        int from = 0;
        int count = 0;
        std::optional<PodStyle> style; ///< nothing for unused capacity
    };

    std::vector<Run> runs;
    int length = 1;
    std::optional<Bounds> bounds; ///< Recreate has none
    bool areBoundsHidden = false;
    int available = 0;
    std::optional<int> uncountedFrom; ///< where the terminating Pods begin, if there are some
};

Gauge gaugeOf(const Frame& frame);
/// Removes the bounds, and also the unused cells and the scale, which would reveal the maximum.
void hideBounds(Gauge& gauge);

/// The gauge's tooltip.
QString describeGauge(const Gauge& gauge);

void drawGauge(const Canvas& canvas, const QRectF& area, const Gauge& earlier, const Gauge& later,
               double share);

} // namespace rollscope::views
