#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/explanation/wording/step_facts.h"

namespace rollscope::explanation {

/// Explains one step, or a single minor event.
Explanation explainStep(const StepFacts& facts);

// One function for each topic. explainStep fills in the actor and the field if they are unset.
Explanation explainCommand(const StepFacts& facts);
Explanation explainFault(const StepFacts& facts);
Explanation explainResize(const StepFacts& facts);
Explanation explainController(const StepFacts& facts);
Explanation explainDisruption(const StepFacts& facts);
Explanation explainStart(const StepFacts& facts);
Explanation explainExit(const StepFacts& facts);
Explanation explainBookkeeping(const StepFacts& facts);

} // namespace rollscope::explanation
