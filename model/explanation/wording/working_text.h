#pragma once

#include "model/explanation/wording/explanation.h"

#include <string>

namespace rollscope::explanation {

/// Formats a line as "required: 4 - maxUnavailable 0 = 4".
std::string workingText(const Working& line);

} // namespace rollscope::explanation
