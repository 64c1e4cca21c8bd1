#pragma once

#include "model/input/document.h"
#include "model/input/lesson.h"

#include <string>
#include <variant>
#include <vector>

namespace rollscope::teaching {

/// A knob as a web page offers it.
struct OfferedKnob {
    std::string label;
    std::vector<std::string> values; ///< the author's, and the scenario's own if they lack it
    std::size_t written = 0;         ///< the index of the scenario's own
};

struct KnobCombinations {
    std::vector<OfferedKnob> knobs;
    /// A scenario for each combination of values, or the reason why it is not valid. The last
    /// knob's value changes fastest. Empty without knobs.
    std::vector<std::variant<Scenario, std::string>> runs;
};

/// Sets the knobs that the document's lesson names. Throws InputError for one that does not exist,
/// does not apply to the scenario, or has a value that it cannot take.
KnobCombinations knobCombinations(const Document& document);

/// The mistakes in the knobs' names and values.
std::vector<Problem> knobProblems(const Lesson& lesson);

} // namespace rollscope::teaching
