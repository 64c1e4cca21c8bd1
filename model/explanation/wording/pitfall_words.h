#pragma once

#include "model/editing/pitfalls.h"
#include "model/explanation/wording/diagnosis_words.h"

namespace rollscope::explanation {

/// Includes the results with and without the fix, if both were simulated.
Advice adviceOn(const Pitfall& pitfall);
Note adviceNote(const Pitfall& pitfall);

/// The notes, followed by the advice on a run of the first track. Throws Cancelled.
std::vector<Note> withAdvice(std::vector<Note> notes, const Trace& trace,
                             const std::stop_token& stop = {});

/// A warning to show next to a rollout's duration if its Pods take requests but have no probe that
/// delays Ready. Otherwise empty.
std::string missingProbeText(const Frame& frame, WorkloadId workload);

} // namespace rollscope::explanation
