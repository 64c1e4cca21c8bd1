#pragma once

#include "model/kubernetes/trace/trace.h"

#include <span>
#include <string>

namespace rollscope::explanation {

/// The settings behind some runs, in sentences: what they share, and then each track's own.
/// Faults are left out, since they could give away a lesson's answer.
std::string settingsText(std::span<const Trace* const> traces);

} // namespace rollscope::explanation
