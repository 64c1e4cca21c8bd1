#pragma once

#include "model/explanation/story/story.h"

#include <vector>

namespace rollscope::explanation {

/// Where Right stops without a lesson: after one step, or after the rounds of a rollout or of a
/// retry that only repeat an earlier round.
struct PlaybackStop {
    std::size_t firstStep = 0;
    std::size_t step = 0; ///< the last one, at whose position it rests

    bool hasRepeatedSteps() const { return firstStep < step; }
    bool operator==(const PlaybackStop&) const = default;
};

/// In order. Each step is in exactly one, and the opening and the ending are stops of their own.
std::vector<PlaybackStop> stopsOf(const Story& story);

/// The step's explanation or, for a fold, a summary of what its steps did.
Explanation explainStop(const Story& story, const PlaybackStop& stop);

} // namespace rollscope::explanation
