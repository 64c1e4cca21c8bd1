#pragma once

#include "model/simulation/analysis/container_lives.h"
#include "views/common/time_axis.h"

#include <span>

namespace rollscope::views {

/// One probe, or several that are too close to tell apart.
struct TickMark {
    double left = 0;
    double right = 0;
    bool passed = false;
};

/// The ticks that are in view and before the horizon.
std::vector<TickMark> tickMarks(std::span<const ProbeRun> runs, Duration period,
                                const TimeAxis& axis);

/// What the timeline shows while there is no zoom. It doubles as the Pod ages, so that the ticks of
/// a short life stand apart and the scale seldom changes.
Interval lifeSoFar(const Pod& pod, Time now);

double probeTimelineHeight(const PodTemplate& podTemplate);

/// The part of the timeline's rectangle that time runs across.
QRectF probeTimelinePlot(const QRectF& rect);

/// For each container a bar, and under it a row of ticks for each of its probes.
void drawProbeTimeline(const Canvas& canvas, const QRectF& rect, const TimeAxis& axis,
                       const PodTemplate& podTemplate, int hue,
                       std::span<const ContainerLife> lives);

} // namespace rollscope::views
