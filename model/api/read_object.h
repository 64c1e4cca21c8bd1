#pragma once

#include "model/api/objects.h"
#include "model/base/problem.h"

#include <optional>

namespace rollscope {

/// Defaults, validates and types one object as the API server would.
/// Nothing, and errors that name the field and the rule, if it would be refused.
std::optional<Object> readObject(const Value& tree, Problems& problems);

} // namespace rollscope
