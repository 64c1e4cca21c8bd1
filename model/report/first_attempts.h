#pragma once

#include "model/scheduler/attempt.h"
#include "model/trace/trace.h"

#include <functional>

namespace rollscope {

/// Calls `visit(frame before, attempt)` for each Pod's first scheduling attempt from t = 0 on.
void forEachFirstAttempt(const Trace& trace,
                         const std::function<void(const Frame&, const Attempt&)>& visit);

} // namespace rollscope
