#pragma once

#include "model/simulation/analysis/summary.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace rollscope::simulation {

/// What a rollout waits for. With several new Pods, it is what the one that is furthest along does.
enum class RolloutActivity {
    Paused,
    Creation,
    OldPods,
    Node,
    Failing,
    Pull,
    Init,
    Start,
    MinReady
};

/// How long the focus's rollouts have waited for each activity from t = 0 on, the longest first.
std::vector<std::pair<RolloutActivity, Duration>> timeByActivity(const Trace& trace);

/// What `kubectl rollout undo` leads to in the model.
struct RollbackCost {
    Time at = 0s;
    std::string version;              ///< the label of the one that it goes back to
    std::optional<Duration> duration; ///< nothing if it never completes
    Duration downtime = 0s;
    int minReady = 0;
    int peakPods = 0;
};

/// Undoes a dump's rollout at once, and any other at the end of the run. Nothing if the undo is
/// refused, or if the run ends on an older revision already. Throws Cancelled.
std::optional<RollbackCost> rollbackCostOf(const Trace& trace, const std::stop_token& stop);

} // namespace rollscope::simulation
