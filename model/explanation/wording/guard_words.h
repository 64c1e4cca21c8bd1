#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/trace/guard_decision.h"

namespace rollscope::explanation {

Explanation explainGuard(const Frame& before, const GuardDecision& decision);

/// A word or two for a marker: "hold", "go on", "roll back".
std::string_view verdictLabel(GuardDecision::Verdict verdict);

} // namespace rollscope::explanation
