#pragma once

#include "model/simulation/analysis/container_lives.h"
#include "views/common/canvas.h"

#include <QString>

#include <optional>
#include <span>

namespace rollscope::views {

/// The timers that a Pod's deletion starts for its main container.
struct Termination {
    Time deleted = 0s;
    std::optional<Duration> lag; ///< of the gateway, if it sends this Pod requests
    StopPlan plan;
};

/// Nothing until the Pod has been deleted, or if it had nothing to stop.
std::optional<Termination> terminationOf(const Frame& frame, const Pod& pod,
                                         std::span<const ContainerLife> lives);

double stopRulerHeight(const Termination& termination);

/// Every timer as a bar on one scale, which begins at the deletion.
void drawStopRuler(const Canvas& canvas, const QRectF& rect, const Termination& termination,
                   int hue, Time playhead);

} // namespace rollscope::views
