#pragma once

#include "model/kubernetes/kubectl/invocation.h"

#include <optional>

namespace rollscope::kubernetes::kubectl {

/// Passes a valid object through the LimitRanges and quotas. Nothing, and the command has failed,
/// if one refuses it. `before` is absent if the object is new.
std::optional<Object> withinLimits(const Invocation& call, const Value& before,
                                   const Object& object);

} // namespace rollscope::kubernetes::kubectl
