#pragma once

#include "model/base/time.h"

#include <atomic>

namespace rollscope::explanation {

/// How far the making of a story has come, for another thread to read.
struct StoryProgress {
    std::atomic<int> tracks = 0; ///< 0 until the scenario has been read
    std::atomic<int> tracksPlayed = 0;
    std::atomic<Time> reached = Time(0); ///< in the track that is being played
};

} // namespace rollscope::explanation
