#pragma once

#include "model/explanation/story/story.h"

namespace rollscope::teaching {

/// A warning for each part of the story's lesson that does not apply to this run, at its line.
std::vector<Problem> lessonLapses(const Story& story);

} // namespace rollscope::teaching
