#pragma once

#include "model/base/layers.h"

#include <string>

namespace rollscope::kubernetes {

/// Identifies an event in a way that survives edits to the scenario: "the first podReady of v2".
struct EventKey {
    std::string kind;   ///< `event`
    std::string object; ///< `of`: a Pod, node, Deployment or version label; empty for any
    int occurrence = 1;
    bool operator==(const EventKey&) const = default;
};

} // namespace rollscope::kubernetes
