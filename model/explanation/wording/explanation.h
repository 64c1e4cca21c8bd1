#pragma once

#include "model/base/yaml/value.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope::explanation {

/// One line of arithmetic in three columns: "floor", "4 - maxUnavailable 0", "4".
struct Working {
    std::string label;
    std::string sum;
    std::string result; ///< shown after "="; may be empty
};

/// What a teacher says at one step. All of it is plain text.
struct Explanation {
    std::string actor; ///< "Deployment controller", "You · kubectl rollout undo"
    std::string headline;
    std::string why;
    std::vector<Working> arithmetic; ///< at most four lines; the last is the conclusion
    std::string tracks;              ///< with several: the names of those that acted
    std::string meanwhile;           ///< with several: where the others stand
    std::optional<Field> field;      ///< the setting that decided it
    bool isHarm = false;
};

} // namespace rollscope::explanation
