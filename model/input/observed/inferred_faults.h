#pragma once

#include "model/input/scenario.h"

#include <vector>

namespace rollscope::input {

/// Makes the failures that a track's observations show go on in its model, unless its `images` or
/// `gates` say otherwise. Returns a note on each, and on what the observations lack.
std::vector<Note> inferFaults(Track& track);

} // namespace rollscope::input
