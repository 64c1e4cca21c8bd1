#pragma once

#include "model/base/time.h"

#include <atomic>

namespace rollscope::explanation {

/// The progress of Story's constructor. Another thread may read it.
struct StoryProgress {
    std::atomic<int> tracks = 0; ///< 0 until the scenario has been read
    std::atomic<int> tracksPlayed = 0;
    std::atomic<Time> reached = Time(0); ///< in the track that is being simulated
};

} // namespace rollscope::explanation
