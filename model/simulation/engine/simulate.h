#pragma once

#include "model/kubernetes/cluster/track.h"
#include "model/kubernetes/trace/trace.h"

#include <atomic>
#include <exception>
#include <memory>
#include <stop_token>

namespace rollscope::simulation {

/// Plays one track to its end. Throws InputError past one of the run's budgets.
/// Another thread may follow the clock in `reached`.
Trace simulate(const std::shared_ptr<const Track>& track, const std::stop_token& stop = {},
               std::atomic<Time>* reached = nullptr);

} // namespace rollscope::simulation
