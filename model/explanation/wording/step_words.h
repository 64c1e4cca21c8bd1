#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/explanation/wording/step_facts.h"

namespace rollscope::explanation {

/// What a teacher says of one step, or of a single event of bookkeeping.
Explanation explainStep(const StepFacts& facts);

// Its parts, by who acts. They leave the actor and the field to explainStep.
Explanation explainCommand(const StepFacts& facts);
Explanation explainFault(const StepFacts& facts);
Explanation explainResize(const StepFacts& facts);
Explanation explainController(const StepFacts& facts);
Explanation explainDisruption(const StepFacts& facts);
Explanation explainStart(const StepFacts& facts);
Explanation explainExit(const StepFacts& facts);
Explanation explainBookkeeping(const StepFacts& facts);

} // namespace rollscope::explanation
