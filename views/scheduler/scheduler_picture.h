#pragma once

#include "views/common/text.h"
#include "views/scheduler/scheduler_layout.h"

#include <cmath>

namespace rollscope::views {

/// Everything needed to paint the Scheduler view once.
struct SchedulerPicture {
    const Scene& scene;
    const SchedulerLayout& layout;
    const NodeTable& table;
    const AttemptLog& log;
    std::optional<std::size_t> shown; ///< the log index of the attempt shown
    std::size_t made = 0;             ///< how many attempts the playhead has passed
    const Frame& now;                 ///< at the playhead, where `table` is from before the attempt
    bool isPast = false;              ///< the attempt was made in an earlier step
    double progress = 2;              ///< the SchedulingPhase as a number, fractional in a movement
    double opacity = 1;               ///< of the results, which fade between two attempts

    SchedulingPhase phase() const { return static_cast<SchedulingPhase>(std::lround(progress)); }
    double scoreOpacity() const { return std::min(progress, 1.0); }
    double bindProgress() const { return std::max(progress - 1, 0.0); }
    bool isBound() const { return table.winner() && phase() == SchedulingPhase::Bind; }
};

/// Paints the Pod being scheduled and the list of attempts.
void paintPodCard(const Canvas& canvas, const SchedulerPicture& picture);

/// Paints a row per node, with its filter, score and bind results.
void paintNodesCard(const Canvas& canvas, const SchedulerPicture& picture);

} // namespace rollscope::views
