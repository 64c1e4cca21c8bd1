#pragma once

#include "model/explanation/story/story.h"
#include "model/input/scenario.h"

#include <string>

namespace rollscope::explanation {

/// What `rollscope run --json` prints. Throws InputError if the output exceeds its limit.
std::string runJson(const Story& story, bool withScheduling);

/// What `rollscope run` prints: the result, the diagnosis and the notes, then the steps.
std::string runTable(const Story& story, bool withScheduling);

/// The `states` of `run --json` up to a position, as RFC 4180 CSV: a row for each track, time and
/// revision. Throws InputError if the output exceeds its limit.
std::string statesCsv(const Story& story, const Position& until);

} // namespace rollscope::explanation
