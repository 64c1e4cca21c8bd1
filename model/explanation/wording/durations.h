#pragma once

#include "model/base/time.h"

#include <string>

namespace rollscope::explanation {

/// From here on, a stretch of time is told in minutes.
inline constexpr Duration longDuration = 2min;

/// How long something took: "90 s", "20 min 30 s", "1 h 5 min". What a manifest sets is quoted
/// with secondsText, as it is written there.
std::string durationText(Duration duration);

} // namespace rollscope::explanation
