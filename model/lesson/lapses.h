#pragma once

#include "model/story/story.h"

namespace rollscope {

/// A warning for each part of the story's lesson that does not apply to this run, at its line.
std::vector<Problem> lessonLapses(const Story& story);

} // namespace rollscope
