#pragma once

#include "model/base/time.h"

#include <string>

namespace rollscope::explanation {

/// Durations from this length on are shown in minutes.
inline constexpr Duration longDuration = 2min;

/// Formats a measured duration: "90 s", "20 min 30 s", "1 h 5 min". For a value from a manifest,
/// use secondsText.
std::string durationText(Duration duration);

} // namespace rollscope::explanation
