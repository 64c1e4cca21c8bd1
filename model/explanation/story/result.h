#pragma once

#include "model/explanation/story/story.h"

namespace rollscope::explanation {

/// The result of a run, for someone who wants that first: the outcome and the downtime of its first
/// track, and then the cause of a failure or the other figures.
Explanation explainResult(const Story& story);

} // namespace rollscope::explanation
