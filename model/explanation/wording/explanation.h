#pragma once

#include "model/base/yaml/value.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope::explanation {

/// One line of a calculation, in three columns: "required", "4 - maxUnavailable 0", "4".
struct CalculationLine {
    std::string label;
    std::string sum;
    std::string result; ///< shown after "="; may be empty
};

/// The explanation of one step, as plain text.
struct Explanation {
    std::string actor; ///< "Deployment controller", "You · kubectl rollout undo"
    std::string headline;
    std::string why;
    std::vector<CalculationLine> arithmetic; ///< at most four lines; the last is the conclusion
    std::string tracks;                      ///< with several tracks: which of them took part
    std::string meanwhile;                   ///< with several tracks: the state of the others
    std::optional<Field> field;              ///< the setting that decided it
    bool isHarm = false;
    bool isOfAllTracks = false;
};

/// Formats a line as "required: 4 - maxUnavailable 0 = 4".
inline std::string calculationText(const CalculationLine& line)
{
    return line.label + ": " + line.sum + (line.result.empty() ? "" : " = " + line.result);
}

} // namespace rollscope::explanation
