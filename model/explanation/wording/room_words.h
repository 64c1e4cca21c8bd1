#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/kubernetes/scheduler/attempt.h"

namespace rollscope::explanation {

/// Explains an attempt that failed for lack of a resource: sets the headline and the calculation,
/// and appends to `why` which Pods hold the resource.
void explainLackOfRoom(Explanation& explanation, const Frame& frame, const Attempt& attempt,
                       const std::string& resource);

} // namespace rollscope::explanation
