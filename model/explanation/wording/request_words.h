#pragma once

#include "model/simulation/analysis/summary.h"

#include <string>

namespace rollscope::explanation {

/// What went wrong for requests after one instant, up to and with another: "since 0:05, 280
/// requests have failed and 12 have been cut", or else how the queue grew. Empty if nothing did.
std::string requestHarmText(const Trace& trace, Interval stretch);

} // namespace rollscope::explanation
