#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/trace/event.h"

namespace rollscope::explanation {

Explanation explainGuard(const Frame& before, const GuardDecision& decision);

/// A short label for a marker: "pause", "resume", "roll back".
std::string_view verdictLabel(GuardDecision::Verdict verdict);

} // namespace rollscope::explanation
