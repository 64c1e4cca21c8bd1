#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/kubernetes/scheduler/attempt.h"

namespace rollscope::explanation {

// Each takes the frame from before the attempt.

Explanation explainFilter(const Frame& before, const Attempt& attempt);

/// Of an attempt that found a node: why it won, that it won by lot, or that it was the only one.
Explanation explainScore(const Frame& before, const Attempt& attempt);
Explanation explainBind(const Frame& before, const Attempt& attempt);

/// Of an attempt that found none: the scheduler's own sentence, and who is in the way.
Explanation explainNoFit(const Frame& before, const Attempt& attempt);

} // namespace rollscope::explanation
