#pragma once

#include "model/explanation/story/story.h"

namespace rollscope::explanation {

/// Maps a position in `original` to the matching one in `edited`. Matches by event, or by time if
/// the script changed, since a similar event at another time then has a different cause.
Position sameMomentIn(const Story& edited, const Story& original, const Position& position);

} // namespace rollscope::explanation
