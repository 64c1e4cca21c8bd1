#pragma once

#include "model/explanation/story/story.h"

#include <QFont>
#include <QRectF>

#include <span>
#include <vector>

namespace rollscope::app {

/// Lays a story along the scrubber, partly by time and partly by step. So a wait looks long, and
/// yet each of the steps of one instant has a place of its own.
struct StepScale {
    std::span<const Step> steps;
    double left = 0;
    double right = 1;
    /// For Hide the Future: each step takes a share of what is left, however many are to come.
    bool hidesLength = false;

    double x(std::size_t step) const;
    /// At a step, or in the idle time after it.
    double x(std::size_t step, Time time) const;
    std::size_t nearestStep(double position) const;
    Time timeAt(double position) const;

private:
    std::size_t stepBefore(double position) const;
};

struct MomentMark {
    const Moment* moment = nullptr;
    double x = 0;
    QRectF label; ///< empty where there is no room for it
};

QFont momentFont();

/// Labels stand under the track or, failing that, over it, and never overlap. Harm chooses first.
std::vector<MomentMark> layOutMoments(std::span<const Moment> moments, const StepScale& scale,
                                      const QRectF& area);

} // namespace rollscope::app
