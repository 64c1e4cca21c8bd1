#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/kubernetes/scheduler/attempt.h"

namespace rollscope::explanation {

/// For an attempt that failed for want of a resource: sets the headline and the arithmetic, and
/// adds to `why` who holds it.
void explainLackOfRoom(Explanation& explanation, const Frame& frame, const Attempt& attempt,
                       const std::string& resource);

} // namespace rollscope::explanation
