#pragma once

#include "model/explanation/story/story.h"

namespace rollscope::explanation {

/// Weaves the tracks' beats into one line of steps: by time, then by track.
/// The first is the opening; if anything happens, the last is the ending. Neither has a subject.
std::vector<Step> weaveSteps(std::span<const PlayedTrack> tracks, const std::stop_token& stop);

std::vector<Moment> momentsOf(const Story& story);

} // namespace rollscope::explanation
