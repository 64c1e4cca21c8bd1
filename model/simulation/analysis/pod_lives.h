#pragma once

#include "model/kubernetes/trace/trace.h"

#include <vector>

namespace rollscope::simulation {

/// A period in which a Pod is in one state. It may have zero length.
struct PodSpan {
    Time from = 0s;
    Time to = never;
    std::size_t played = 0; ///< the number of events applied when it begins
    PodStage stage = PodStage::Pending;
    bool available = false;
    bool failing = false;
};

struct PodLife {
    PodId pod{};
    std::vector<PodSpan> spans; ///< from t = 0 or its creation, until it has gone
};

/// The states over time of every Pod in a run.
Table<PodId, PodLife> podLives(const Trace& trace);

} // namespace rollscope::simulation
