#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes {

struct Completion {
    std::string line;                    ///< extended by the candidates' common prefix
    std::vector<std::string> candidates; ///< for its last word, sorted
};

/// Tab completion for a kubectl line: commands, resource types, flags and object names.
Completion completeKubectl(std::string_view line, const Frame& frame);

} // namespace rollscope::kubernetes
