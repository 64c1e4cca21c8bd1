#pragma once

#include "model/explanation/story/story.h"

namespace rollscope::app {

/// The step that says most on its own in a view, for a picture that names none.
std::size_t tellingStep(const Story& story, ViewKind view);

} // namespace rollscope::app
