#pragma once

#include "model/explanation/wording/diagnosis_words.h"

#include <optional>

namespace rollscope::explanation {

/// For a terminating Pod whose first container still runs, and needs another that has exited.
std::optional<Advice> adviceOnExitedContainer(const Frame& frame, const Pod& pod);

} // namespace rollscope::explanation
