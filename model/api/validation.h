#pragma once

#include "model/api/objects.h"
#include "model/base/problem.h"

#include <vector>

namespace rollscope {

/// What `kubectl apply` would refuse in an object that Rollscope can still play. Each warning has
/// the field's place, starts with its path, and says that kubectl would refuse it.
std::vector<Problem> validationWarnings(const Value& tree);
std::vector<Problem> validationWarnings(const Object& object);

} // namespace rollscope
