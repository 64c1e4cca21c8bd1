#pragma once

#include "model/teaching/drills/dice.h"
#include "model/teaching/drills/drill.h"

namespace rollscope::teaching {

// Each draws a scenario, plays it and reads the answer from the run. One with too few choices is
// drawn again. Any change to what they draw changes the drills of codes that people have shared.

Drill drawBoundsDrill(Dice& dice);
Drill drawPeakDrill(Dice& dice);
Drill drawDurationDrill(Dice& dice);
Drill drawNodeDrill(Dice& dice);
Drill drawGpuDrill(Dice& dice);
Drill drawHistoryDrill(Dice& dice);

/// The answer and the first three mistakes that differ from it and from each other, shuffled.
std::vector<DrillChoice> choicesOf(Dice& dice, const std::string& answer,
                                   const std::vector<DrillChoice>& mistakes);

} // namespace rollscope::teaching
