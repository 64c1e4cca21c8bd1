#pragma once

#include "model/edit/pitfalls.h"
#include "model/scenario/scenario.h"
#include "model/story/story.h"

#include <string>

namespace rollscope {

/// What `rollscope run --json` prints. Throws InputError past the budget for output.
std::string runJson(const Story& story, bool withScheduling);

/// What `rollscope run` prints: the steps, then each track's figures and what was assumed.
std::string runTable(const Story& story, bool withScheduling);

/// What follows it for manifests; empty if there is no advice.
std::string adviceReport(const std::vector<Pitfall>& pitfalls);

} // namespace rollscope
