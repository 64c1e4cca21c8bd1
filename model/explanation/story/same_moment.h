#pragma once

#include "model/explanation/story/story.h"

namespace rollscope::explanation {

/// Where a position of one story lies in the story that an edit has made of it. It follows its
/// event, unless the script has changed: a like event at another time then has another cause.
Position sameMomentIn(const Story& edited, const Story& original, const Position& position);

} // namespace rollscope::explanation
