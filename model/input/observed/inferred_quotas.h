#pragma once

#include "model/input/scenario.h"

#include <vector>

namespace rollscope::input {

/// Adds the ResourceQuota that an observed refusal names, unless it is given. Its limits are what
/// other Pods leave to the observed ones. Returns a note on each.
std::vector<Note> inferQuotas(Track& track);

} // namespace rollscope::input
