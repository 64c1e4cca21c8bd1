#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/simulation/analysis/summary.h"

#include <span>
#include <string>

namespace rollscope::explanation {

/// Where one track stands at a position.
struct Standing {
    Frame frame;
    const Summary* summary = nullptr;
    std::span<const Summary> others; ///< of the other Deployments that the script changes
    std::int64_t requestsHarmed = 0; ///< in the whole run
};

/// What is running before anything has happened.
Explanation explainOpening(std::span<const Standing> tracks);

/// How it all came out.
Explanation explainEnding(std::span<const Standing> tracks);

/// "Meanwhile in “Recreate”, nobody has served for 10 s: ..."; shorter, for several.
std::string meanwhileText(std::span<const Standing> others);

} // namespace rollscope::explanation
