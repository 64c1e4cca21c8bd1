#pragma once

#include "model/teaching/drills/drill.h"
#include "model/teaching/drills/seeded_random.h"

namespace rollscope::teaching {

// Each generates a random scenario, simulates it and reads the answer from the run. makeDrill
// retries if there are too few choices. Changing the random draws changes the drills of shared
// codes.

Drill makeBoundsDrill(SeededRandom& rng);
Drill makePeakDrill(SeededRandom& rng);
Drill makeDurationDrill(SeededRandom& rng);
Drill makeNodeDrill(SeededRandom& rng);
Drill makeGpuDrill(SeededRandom& rng);
Drill makeHistoryDrill(SeededRandom& rng);

/// The answer and the first three mistakes that differ from it and from each other, shuffled.
std::vector<DrillChoice> choicesOf(SeededRandom& rng, const std::string& answer,
                                   const std::vector<DrillChoice>& mistakes);

} // namespace rollscope::teaching
