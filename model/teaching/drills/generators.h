#pragma once

#include "model/teaching/drills/dice.h"
#include "model/teaching/drills/drill.h"

namespace rollscope::teaching {

// Each generates a random scenario, simulates it and reads the answer from the run. makeDrill
// retries if there are too few choices. Changing the random draws changes the drills of shared
// codes.

Drill makeBoundsDrill(Dice& rng);
Drill makePeakDrill(Dice& rng);
Drill makeDurationDrill(Dice& rng);
Drill makeNodeDrill(Dice& rng);
Drill makeGpuDrill(Dice& rng);
Drill makeHistoryDrill(Dice& rng);

/// The answer and the first three mistakes that differ from it and from each other, shuffled.
std::vector<DrillChoice> choicesOf(Dice& rng, const std::string& answer,
                                   const std::vector<DrillChoice>& mistakes);

} // namespace rollscope::teaching
