#pragma once

#include "model/kubernetes/scheduler/attempt.h"
#include "model/kubernetes/trace/trace.h"

#include <functional>

namespace rollscope::explanation {

/// Calls `visit(frame before, attempt)` for each Pod's first scheduling attempt from t = 0 on.
void forEachFirstAttempt(const Trace& trace,
                         const std::function<void(const Frame&, const Attempt&)>& visit);

} // namespace rollscope::explanation
