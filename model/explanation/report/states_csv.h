#pragma once

#include "model/explanation/story/story.h"

#include <string>

namespace rollscope::explanation {

/// The `states` of `run --json` up to a position, as RFC 4180 CSV: a row for each track, time and
/// ReplicaSet. Throws InputError if the output exceeds its limit.
std::string statesCsv(const Story& story, const Position& until);

} // namespace rollscope::explanation
