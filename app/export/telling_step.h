#pragma once

#include "model/story/story.h"

namespace rollscope {

/// The step that says most on its own in a view, for a picture that names none.
std::size_t tellingStep(const Story& story, ViewKind view);

} // namespace rollscope
