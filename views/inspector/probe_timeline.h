#pragma once

#include "model/simulation/analysis/pod_lives.h"
#include "views/common/time_axis.h"

#include <span>

namespace rollscope::views {

/// The mark for one probe result, or for several that are too close to draw separately.
struct TickMark {
    double left = 0;
    double right = 0;
    bool passed = false;
};

/// The ticks that are in view and before the horizon.
std::vector<TickMark> tickMarks(std::span<const ProbeRun> runs, Duration period,
                                const TimeAxis& axis);

/// The timeline's range when it is not zoomed. It doubles as the Pod ages, so that a young Pod's
/// probes are distinct and the scale seldom changes.
Interval defaultTimeRange(const Pod& pod, Time now);

double probeTimelineHeight(const PodTemplate& podTemplate);

/// The plot area within the timeline's rectangle.
QRectF probeTimelinePlot(const QRectF& rect);

/// Draws a bar for each container, and under it a row of marks for each of its probes.
void drawProbeTimeline(const Canvas& canvas, const QRectF& rect, const TimeAxis& axis,
                       const PodTemplate& podTemplate, int hue,
                       std::span<const ContainerLife> lives);

} // namespace rollscope::views
