#pragma once

#include "model/base/ids.h"
#include "model/base/time.h"

#include <optional>

namespace rollscope::kubernetes {

/// What a guard decided, with what it measured. The kubectl lines that it runs follow as events.
struct GuardDecision {
    enum class Verdict {
        Hold,              ///< pauses the rollout, to watch the new Pods
        GoOn,              ///< resumes it
        RollBackErrors,    ///< errors stayed over the tolerance
        RollBackSlowStart, ///< a new Pod took longer than maxReadySeconds
        RollBackDrain,     ///< a terminating Pod is still busy late in its grace period
    };

    Verdict verdict = Verdict::Hold;
    int windows = 0; ///< in a row, healthy or failing
    double newErrorRate = 0;
    double oldErrorRate = 0;
    int queued = 0;
    std::optional<PodId> pod; ///< the slow or the terminating one
    Duration elapsed = 0s;    ///< since that Pod was created, or deleted
    int activeRequests = 0;   ///< on that Pod
};

} // namespace rollscope::kubernetes
