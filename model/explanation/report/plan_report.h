#pragma once

#include "model/input/scenario.h"
#include "model/simulation/analysis/budget.h"

#include <optional>
#include <string>

namespace rollscope::explanation {

struct PlanRequest {
    int recoveryPods = usualRecoveryPods;
    std::optional<int> fewestReady; ///< default: the minimum that the strategy allows
    bool isJson = false;
};

struct PlanReport {
    std::string text;
    bool passes = true; ///< false if it found a problem with any workload that is released
};

/// What `rollscope plan` prints about the first track. Throws InputError if a run exceeds its
/// limits.
PlanReport planReport(const Scenario& scenario, const PlanRequest& request);

} // namespace rollscope::explanation
