#pragma once

#include "model/simulation/analysis/diagnosis.h"

#include <string>
#include <vector>

namespace rollscope::explanation {

/// A command to type at this frame, and the part of its output that matters.
struct Evidence {
    std::string command;
    std::vector<std::string> lines;
};

/// What kubectl shows of a finding; of several Pods, the first.
std::vector<Evidence> evidenceOf(const Frame& frame, const Finding& finding);

} // namespace rollscope::explanation
