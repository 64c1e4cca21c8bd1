#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes {

struct Completion {
    std::string line;                    ///< with as much added as all the candidates share
    std::vector<std::string> candidates; ///< for its last word, sorted
};

/// What Tab makes of the start of a kubectl line: commands, types, flags and the frame's names.
Completion completeKubectl(std::string_view line, const Frame& frame);

} // namespace rollscope::kubernetes
