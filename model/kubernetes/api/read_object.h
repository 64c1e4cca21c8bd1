#pragma once

#include "model/base/problem.h"
#include "model/kubernetes/api/objects.h"

#include <optional>

namespace rollscope::kubernetes {

/// Defaults, validates and types one object as the API server would.
/// Nothing, and errors that name the field and the rule, if it would be refused.
std::optional<Object> readObject(const Value& tree, Problems& problems);

} // namespace rollscope::kubernetes
