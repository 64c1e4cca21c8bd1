#pragma once

#include "model/kubernetes/kubectl/invocation.h"

#include <optional>

namespace rollscope::kubernetes::kubectl {

/// Checks a valid object against LimitRanges and quotas, and returns it with their defaults. If one
/// refuses it, fails the command and returns nullopt. `before` is absent if the object is new.
std::optional<Object> withinLimits(const Invocation& call, const Value& before,
                                   const Object& object);

} // namespace rollscope::kubernetes::kubectl
