#pragma once

#include "model/base/problem.h"
#include "model/kubernetes/api/objects.h"

#include <string>
#include <vector>

namespace rollscope::kubernetes {

/// What `kubectl apply` would refuse in an object that Rollscope can still play. Each warning has
/// the field's place, starts with its path, and says that kubectl would refuse it.
std::vector<Problem> validationWarnings(const Value& tree);
std::vector<Problem> validationWarnings(const Object& object);
/// Likewise, for what cannot change once an object exists.
std::vector<Problem> updateWarnings(const Value& before, const Value& after);

/// The paths of the fields that Kubernetes does not know, as "spec.template.spec.containers[0].x".
std::vector<std::string> unknownFields(const Value& tree);

} // namespace rollscope::kubernetes
