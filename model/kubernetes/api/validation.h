#pragma once

#include "model/base/problem.h"
#include "model/kubernetes/api/objects.h"

#include <string>
#include <vector>

namespace rollscope::kubernetes {

/// Finds errors that `kubectl apply` would reject but that do not prevent a simulation. Each
/// warning has the field's source location, starts with its path, and says that kubectl would
/// refuse it.
std::vector<Problem> validationWarnings(const Value& tree);

/// The same for changes to immutable fields.
std::vector<Problem> updateWarnings(const Value& before, const Value& after);

/// The paths of the fields that Kubernetes does not know, as "spec.template.spec.containers[0].x".
std::vector<std::string> unknownFields(const Value& tree);

} // namespace rollscope::kubernetes
