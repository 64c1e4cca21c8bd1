#pragma once

#include "model/api/labels.h"

#include <string_view>

namespace rollscope::kubectl {

/// Reads "app=web,tier!=db,env in (a,b),!canary".
Selector parseSelector(std::string_view text);

} // namespace rollscope::kubectl
