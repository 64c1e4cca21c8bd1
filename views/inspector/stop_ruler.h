#pragma once

#include "model/simulation/analysis/pod_lives.h"
#include "views/common/canvas.h"

#include <QString>

#include <optional>
#include <span>

namespace rollscope::views {

/// The timers that a Pod's deletion starts for its main container.
struct StopTimers {
    Time deleted = 0s;
    std::optional<Duration> lag; ///< of the gateway, if it sends this Pod requests
    StopPlan plan;
};

/// Returns nothing if the Pod has not been deleted, or had no running container to stop.
std::optional<StopTimers> stopTimersOf(const Frame& frame, const Pod& pod,
                                       std::span<const ContainerLife> lives);

double stopRulerHeight(const StopTimers& termination);

/// Draws each timer as a bar on a shared scale that starts at the deletion.
void drawStopRuler(const Canvas& canvas, const QRectF& rect, const StopTimers& termination, int hue,
                   Time playhead);

} // namespace rollscope::views
