#pragma once

#include "model/editing/path.h"

namespace rollscope::editing {

/// Extends `patch`, a strategic merge patch of `base`, so that it also sets `path` to `value`.
/// Containers are addressed by name, and null removes a field.
Value patchSetting(const Value& base, const Value& patch, const ValuePath& path,
                   const Value& value);

} // namespace rollscope::editing
