#pragma once

#include "model/editing/path.h"

namespace rollscope::editing {

/// A strategic merge patch that does all that `patch` does to `base`, and also sets that path of
/// the result. Containers are addressed by name, and null removes.
Value patchSetting(const Value& base, const Value& patch, const ValuePath& path,
                   const Value& value);

} // namespace rollscope::editing
