#pragma once

#include "views/common/canvas.h"
#include "views/common/pod_look.h"

namespace rollscope::views {

/// The focus Deployment's Pods in a row, against its floor and its ceiling. Lengths are in Pods.
struct Gauge {
    struct Run {
        int from = 0;
        int count = 0;
        std::optional<PodStyle> style; ///< nothing for room that is free
    };

    std::vector<Run> runs;
    int length = 1;
    std::optional<Bounds> bounds; ///< Recreate has none
    bool concealsBounds = false;
    int available = 0;
    std::optional<int> uncountedFrom; ///< where the terminating Pods begin, if there are some
};

Gauge gaugeOf(const Frame& frame);
/// Leaves only its Pods, since the free room and the scale tell the ceiling too.
void concealBounds(Gauge& gauge);

/// What the gauge shows, in sentences.
QString describeGauge(const Gauge& gauge);

void drawGauge(const Canvas& canvas, const QRectF& area, const Gauge& earlier, const Gauge& later,
               double share);

} // namespace rollscope::views
