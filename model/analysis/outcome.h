#pragma once

#include "model/analysis/summary.h"

namespace rollscope {

/// The first that holds: complete, stalled, paused, running.
Outcome outcomeOf(const DeploymentState& deployment);

/// How many rollouts the focus Deployment has begun by a frame. An undo is one too.
int rolloutsUntil(const Trace& trace, const Frame& frame);

} // namespace rollscope
