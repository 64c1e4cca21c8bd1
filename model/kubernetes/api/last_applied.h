#pragma once

#include "model/kubernetes/api/objects.h"

#include <optional>

namespace rollscope::kubernetes {

/// Whether the object came from a cluster (`kubectl get -o yaml`) and not from a manifest.
bool isDump(const Value& tree);

/// Removes the defaults that were filled in when the object was read.
Value withoutDefaults(const Value& tree);

/// What `kubectl apply` last sent of an object that is there at t = 0: the content of its
/// last-applied annotation, or else the object as it is written. Absent for a dump without the
/// annotation, and nothing if the annotation is malformed.
std::optional<Value> lastAppliedOf(const Object& object);

} // namespace rollscope::kubernetes
