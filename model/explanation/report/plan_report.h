#pragma once

#include "model/input/scenario.h"
#include "model/simulation/analysis/budget.h"

#include <optional>
#include <string>

namespace rollscope::explanation {

struct PlanRequest {
    int recoveryPods = usualRecoveryPods;
    std::optional<int> fewestReady; ///< else what the Deployment's own strategy accepts
    bool isJson = false;
};

struct PlanReport {
    std::string text;
    bool passes = true; ///< false if it found a problem with any Deployment that is released
};

/// What `rollscope plan` prints about the first track. Throws InputError past a run's budget.
PlanReport planReport(const Scenario& scenario, const PlanRequest& request);

} // namespace rollscope::explanation
