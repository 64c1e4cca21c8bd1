#pragma once

#include "model/analysis/summary.h"

namespace rollscope {

/// The first that holds: complete, stalled, paused, running.
Outcome outcomeOf(const DeploymentState& deployment);

} // namespace rollscope
