#pragma once

#include "model/cluster/frame.h"
#include "model/trace/guard_decision.h"
#include "model/wording/explanation.h"

namespace rollscope {

Explanation explainGuard(const Frame& before, const GuardDecision& decision);

/// A word or two for a marker: "hold", "go on", "roll back".
std::string_view verdictLabel(GuardDecision::Verdict verdict);

} // namespace rollscope
