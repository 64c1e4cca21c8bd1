#pragma once

#include "model/simulation/analysis/summary.h"

#include <string>

namespace rollscope::explanation {

/// The requests that failed after `stretch.from`, up to and including `stretch.to`: "since 0:05,
/// 280 requests have failed and 12 have been cut". If none did, the growth of the queue, or empty.
std::string requestHarmText(const Trace& trace, Interval stretch);

} // namespace rollscope::explanation
