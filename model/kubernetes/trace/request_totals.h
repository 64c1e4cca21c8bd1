#pragma once

#include "model/base/layers.h"

#include <cstdint>

namespace rollscope::kubernetes {

/// Counts requests by their last try: arrived = completed + failed + cut + unfinished.
struct RequestTotals {
    std::int64_t arrived = 0;
    std::int64_t completed = 0;
    std::int64_t failed = 0; ///< no Pod took it, or it got an error
    std::int64_t cut = 0;    ///< its container exited first
    std::int64_t unfinished = 0;
    std::int64_t retries = 0;
    std::int64_t interrupted = 0; ///< tries that were cut, retried or not

    std::int64_t harmed() const { return failed + cut; }
};

} // namespace rollscope::kubernetes
