#pragma once

#include "model/kubernetes/cluster/track.h"
#include "model/kubernetes/trace/trace.h"

#include <atomic>
#include <exception>
#include <memory>
#include <stop_token>

namespace rollscope::simulation {

/// Simulates one track to its end. Throws InputError if the run exceeds a limit. Another thread may
/// read the simulated time from `reached`.
Trace simulate(const std::shared_ptr<const Track>& track, const std::stop_token& stop = {},
               std::atomic<Time>* reached = nullptr);

} // namespace rollscope::simulation
