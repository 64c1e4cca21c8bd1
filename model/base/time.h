#pragma once

#include "model/base/layers.h"

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace rollscope {

using namespace std::chrono_literals;

using Duration = std::chrono::milliseconds;

/// An instant on the scenario's clock, counted from t = 0.
using Time = Duration;

/// The time at which the scenario's initial objects are created. It is a multiple of the common
/// probe periods, so those probes run at t = 0.
inline constexpr Time setupTime = -std::chrono::days(10);

inline constexpr Time never = Time::max();

double toSeconds(Duration duration);
/// To the nearest millisecond. The number must be within what a Duration holds.
Duration fromSeconds(double seconds);

/// "0:15", "11:50", "1:02:03"; with a fraction, "0:04.5".
std::string clockText(Time time);

/// The whole seconds from 1970 to an RFC 3339 timestamp.
std::optional<Time> parseTimestamp(std::string_view text);
/// Formats "14 s", "0.25 s" or "1230 s". It never uses minutes, because manifests use seconds.
std::string secondsText(Duration duration);

} // namespace rollscope
