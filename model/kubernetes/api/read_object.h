#pragma once

#include "model/base/problem.h"
#include "model/kubernetes/api/objects.h"

#include <optional>

namespace rollscope::kubernetes {

/// Applies defaults to one object, validates it as the API server would, and converts it to its C++
/// type. If it is invalid, adds errors to `problems` and returns nullopt.
std::optional<Object> readObject(const Value& tree, Problems& problems);

} // namespace rollscope::kubernetes
