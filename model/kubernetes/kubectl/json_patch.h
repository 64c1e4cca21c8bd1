#pragma once

#include "model/base/yaml/value.h"

#include <optional>

namespace rollscope::kubernetes::kubectl {

/// Applies a list of RFC 6902 operations. Returns nullopt if any of them fails.
std::optional<Value> applyJsonPatch(Value tree, const Value& operations);

} // namespace rollscope::kubernetes::kubectl
