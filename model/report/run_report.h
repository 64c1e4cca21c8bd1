#pragma once

#include "model/scenario/scenario.h"
#include "model/story/story.h"

#include <string>

namespace rollscope {

/// What `rollscope run --json` prints. Throws InputError past the budget for output.
std::string runJson(const Story& story, bool withScheduling);

/// What `rollscope run` prints: the result, the diagnosis and the notes, then the steps.
std::string runTable(const Story& story, bool withScheduling);

} // namespace rollscope
