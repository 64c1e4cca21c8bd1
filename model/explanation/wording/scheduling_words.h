#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/kubernetes/scheduler/attempt.h"

namespace rollscope::explanation {

// `before` is the frame just before the scheduling attempt.

Explanation explainFilter(const Frame& before, const Attempt& attempt);

/// Explains why the chosen node won: by score, by a tie-break, or as the only one.
Explanation explainScore(const Frame& before, const Attempt& attempt);
Explanation explainBind(const Frame& before, const Attempt& attempt);

/// Explains a failed attempt: the scheduler's message, and what blocks the Pod.
Explanation explainNoFit(const Frame& before, const Attempt& attempt);

// Defined in preemption_words.cpp.

/// Explains the choice of node and victims. The attempt must have a candidate.
Explanation explainPreemption(const Frame& before, const Attempt& attempt);
/// "one v1 Pod, priority 0" or "batch and report, priority up to 10"
std::string victimsText(const Frame& frame, const PreemptionCandidate& candidate);
/// A sentence on how priority bears on an attempt that failed and preempts nothing; else empty.
std::string priorityRemark(const Frame& before, const Attempt& attempt);

} // namespace rollscope::explanation
