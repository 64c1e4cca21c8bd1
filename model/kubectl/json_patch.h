#pragma once

#include "model/source/value.h"

#include <optional>

namespace rollscope::kubectl {

/// Carries out a list of RFC 6902 operations. Nothing if any of them cannot be.
std::optional<Value> applyJsonPatch(Value tree, const Value& operations);

} // namespace rollscope::kubectl
