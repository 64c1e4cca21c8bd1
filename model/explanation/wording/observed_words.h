#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/input/scenario.h"
#include "model/simulation/analysis/rollout_time.h"

#include <string>

namespace rollscope::explanation {

// Sentences about a real cluster, as a dump or a watch log shows it.

/// Adds where the state at t = 0 comes from, and what is wrong with it.
void describeObservedStart(Explanation& opening, const Frame& frame);

/// How closely a modelled track's figures match the recording's.
std::string modelAccuracyText(const Figures& recorded, const Figures& modelled,
                              const std::string& trackName);
/// Where the time of a run's rollouts went; empty if none was under way.
std::string rolloutTimeBreakdownText(const Trace& trace);
std::string rollbackText(const RollbackCost& rollback, const Trace& trace);

} // namespace rollscope::explanation
