#pragma once

#include "model/explanation/story/story.h"

namespace rollscope::explanation {

/// For each track, the step at which it diverges from the most similar earlier track. Sorted, with
/// at most one step for each time. A divergence at the opening step, or at the time of a marker in
/// `named`, is included only for a fork.
std::vector<std::size_t> divergenceSteps(const Story& story,
                                         std::span<const TimelineMarker> named = {});

/// The timeline's markers, in step order.
std::vector<TimelineMarker> markersOf(const Story& story);

} // namespace rollscope::explanation
