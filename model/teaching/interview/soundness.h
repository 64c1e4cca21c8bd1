#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <optional>
#include <string>

namespace rollscope::teaching {

/// Why a fix that works would not pass a review: it removes or disables a probe, a limit, a
/// variable or a Service's port. The frames are the last of the played run and of the given one.
std::optional<std::string> findUnsoundChange(const Frame& played, const Frame& given);

} // namespace rollscope::teaching
