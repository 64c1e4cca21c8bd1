#pragma once

#include "model/explanation/story/story.h"

namespace rollscope::explanation {

/// That of the Moment which marks a parting.
inline constexpr std::string_view partingLabel = "tracks part";

/// The first step at which two tracks do not do the same; nothing if they never part.
std::optional<std::size_t> partingStep(const Story& story, int one, int other);

/// Where each track leaves the earlier one that it follows longest. One step an instant, in order.
/// A fork's always counts; another's only where it is news: after the opening, at no named moment.
std::vector<std::size_t> partingSteps(const Story& story, std::span<const Moment> named = {});

} // namespace rollscope::explanation
