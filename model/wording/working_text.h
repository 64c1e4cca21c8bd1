#pragma once

#include "model/wording/explanation.h"

#include <string>

namespace rollscope {

/// On one line: "floor: 4 - maxUnavailable 0 = 4".
std::string workingText(const Working& line);

} // namespace rollscope
