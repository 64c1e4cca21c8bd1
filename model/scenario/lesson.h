#pragma once

#include "model/scenario/event_key.h"
#include "model/scenario/view_kind.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope {

struct Chapter {
    std::string title;
    std::optional<EventKey> from; ///< in the first track; nothing for the opening step
    std::optional<ViewKind> view;
};

struct Lesson {
    std::string question;
    std::vector<Chapter> chapters;
};

} // namespace rollscope
