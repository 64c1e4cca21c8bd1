#pragma once

#include "model/kubernetes/api/objects.h"

#include <optional>

namespace rollscope::kubernetes {

/// It was read from a cluster, as `kubectl get` prints it, and not written by a person.
bool isDump(const Value& tree);

/// What a person sent: the tree without the defaults that reading it filled in.
Value withoutDefaults(const Value& tree);

/// What `kubectl apply` last sent of an object that is there at t = 0: the content of its
/// last-applied annotation, or else the object as it is written. Absent for a dump without the
/// annotation, and nothing if the annotation is malformed.
std::optional<Value> lastAppliedOf(const Object& object);

} // namespace rollscope::kubernetes
