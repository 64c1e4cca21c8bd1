#pragma once

#include "model/input/lesson_text.h"

namespace rollscope::teaching {

/// A formula in words: `ready v2 of Recreate` is "the number of Ready v2 Pods in “Recreate”".
std::string spokenFormula(const Formula& formula);

/// What follows "… is 3" when a claim fails: ", which is less than the floor (4)".
/// `wanted` is the value of the claim's right side.
std::string shortfallText(const Claim& claim, const std::string& wanted);

} // namespace rollscope::teaching
