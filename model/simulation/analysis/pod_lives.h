#pragma once

#include "model/kubernetes/trace/trace.h"

#include <vector>

namespace rollscope::simulation {

/// A stretch of a Pod's life in one state. One that begins and ends in an instant is kept.
struct PodSpan {
    Time from = 0s;
    Time to = never;
    std::size_t played = 0; ///< it has begun once so many events have been played
    PodStage stage = PodStage::Pending;
    bool available = false;
    bool failing = false;
};

struct PodLife {
    PodId pod{};
    std::vector<PodSpan> spans; ///< from t = 0 or its creation, until it has gone
};

/// Every Pod that a track ever had.
Table<PodId, PodLife> podLives(const Trace& trace);

} // namespace rollscope::simulation
