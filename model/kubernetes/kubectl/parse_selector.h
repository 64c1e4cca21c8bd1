#pragma once

#include "model/kubernetes/api/labels.h"

#include <string_view>

namespace rollscope::kubernetes::kubectl {

/// Reads "app=web,tier!=db,env in (a,b),!canary".
Selector parseSelector(std::string_view text);

} // namespace rollscope::kubernetes::kubectl
