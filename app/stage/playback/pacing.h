#pragma once

#include "model/explanation/story/story.h"

#include <chrono>
#include <string>

namespace rollscope::app {

/// Time as the audience feels it, at a speed of 1.
using WallTime = std::chrono::duration<double, std::milli>;

inline constexpr WallTime motionTime{250};

/// How long Play stays on a step: until all of its explanation is read, or only the headline
/// if the story has told a step of that kind before.
WallTime readingTime(const Story& story, std::size_t step, const Explanation& explanation);

/// How long Play takes over idle time: a second for 10 s, and little more than two for 600 s.
WallTime hurriedTime(Duration idle);

/// "Waiting: 312 s so far" in a long wait, "After a wait of 600 s" at its end, else nothing.
std::string waitLabel(const Story& story, std::size_t step, Time now);

/// The view that the chapters have asked for by a step.
ViewKind lessonViewAt(const Story& story, std::size_t step);

} // namespace rollscope::app
