#pragma once

#include "model/input/scenario.h"

#include <vector>

namespace rollscope::input {

/// Adds the ResourceQuota that an observed refusal names, unless it is given. What the given
/// Pods do not use of it is taken to be used by others. Returns a note on each.
std::vector<Note> inferQuotas(Track& track);

} // namespace rollscope::input
