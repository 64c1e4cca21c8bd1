#pragma once

#include "model/base/yaml/value.h"

#include <optional>

namespace rollscope::kubernetes::kubectl {

/// Carries out a list of RFC 6902 operations. Nothing if any of them cannot be.
std::optional<Value> applyJsonPatch(Value tree, const Value& operations);

} // namespace rollscope::kubernetes::kubectl
