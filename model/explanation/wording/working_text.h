#pragma once

#include "model/explanation/wording/explanation.h"

#include <string>

namespace rollscope::explanation {

/// On one line: "floor: 4 - maxUnavailable 0 = 4".
std::string workingText(const Working& line);

} // namespace rollscope::explanation
