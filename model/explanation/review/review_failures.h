#pragma once

#include "model/explanation/review/review.h"
#include "model/simulation/analysis/diagnosis.h"

namespace rollscope::explanation {

/// How a workload's run fails a review. `diagnosis` is that of the trace's last frame.
std::vector<ReviewFailure> failuresOf(const Trace& trace, const Summary& summary,
                                      const Diagnosis& diagnosis, const ReviewLimits& limits);

/// The writes that the API server refused, other than releases, which are an outcome.
std::vector<ReviewFailure> refusedWriteFailures(const Trace& trace);

} // namespace rollscope::explanation
