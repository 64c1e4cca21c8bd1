#pragma once

#include "model/explanation/story/movement.h"

#include <chrono>
#include <string>

namespace rollscope::app {

inline constexpr WallTime motionTime{250};

/// How long Play stays on a step: time to read its explanation, or only the headline if a step of
/// that kind came earlier.
WallTime readingTime(const Story& story, std::size_t step, const Explanation& explanation);

/// How long Play takes over idle time: a second for 10 s, and little more than two for 600 s.
WallTime fastForwardTime(Duration idle);

/// "Waiting: 312 s so far" in a long wait, "After a wait of 600 s" at its end, else nothing.
std::string waitLabel(const Story& story, std::size_t step, Time now);

/// The view chosen by the latest chapter at or before `step`.
ViewKind lessonViewAt(const Story& story, std::size_t step);

} // namespace rollscope::app
