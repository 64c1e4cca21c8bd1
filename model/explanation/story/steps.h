#pragma once

#include "model/explanation/story/story.h"

namespace rollscope::explanation {

/// Merges the steps of all tracks into one list, ordered by time and then by track. The first step
/// is the opening and, if anything happens, the last is the ending. Neither has a subject.
std::vector<Step> mergeSteps(std::span<const PlayedTrack> tracks, const std::stop_token& stop);

} // namespace rollscope::explanation
