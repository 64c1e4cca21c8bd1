#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/simulation/analysis/summary.h"

#include <span>
#include <string>

namespace rollscope::explanation {

/// The state and results of one track at a position.
struct TrackSnapshot {
    Frame frame;
    const Summary* summary = nullptr;
    std::span<const Summary> others; ///< of the other Deployments that the script changes
    std::int64_t requestsHarmed = 0; ///< in the whole run
};

/// Explains the opening step: what runs before anything happens.
Explanation explainOpening(std::span<const TrackSnapshot> tracks);

/// Explains the last step: the result of each track.
Explanation explainEnding(std::span<const TrackSnapshot> tracks);

/// Says which tracks take part, if the story has several.
void nameTracksIn(Explanation& explanation, std::span<const std::string> names, int trackCount);

/// The state of the other tracks: "Meanwhile in “Recreate”, no Pod has served for 10 s: ...".
std::string meanwhileText(std::span<const TrackSnapshot> others);

} // namespace rollscope::explanation
