#pragma once

#include "model/base/yaml/value.h"
#include "model/kubernetes/api/objects.h"

#include <optional>

namespace rollscope::kubernetes {

/// Strategic merge patch, as `kubectl patch`: maps merge by key, lists such as containers by their
/// merge key, other lists are replaced, and null removes. Values from the patch keep their source
/// locations and get the given origin.
Value strategicMerge(const Value& original, const Value& patch, Origin origin);

/// Merges as `kubectl patch --type=merge` does (RFC 7386): every list is replaced whole.
Value jsonMerge(const Value& original, const Value& patch, Origin origin);

/// Merges as `kubectl apply` does: fields in `lastApplied` but not in `wanted` are removed, fields
/// in `wanted` are set, and other fields of `live` are kept.
Value threeWayMerge(const Value& live, const Value& lastApplied, const Value& wanted);

/// Whether the object came from a cluster (`kubectl get -o yaml`) and not from a manifest.
bool isDump(const Value& tree);

/// Removes the defaults that were filled in when the object was read.
Value withoutDefaults(const Value& tree);

/// What `kubectl apply` last sent of an object that is there at t = 0: the content of its
/// last-applied annotation, or else the object as it is written. Absent for a dump without the
/// annotation, and nothing if the annotation is malformed.
std::optional<Value> lastAppliedOf(const Object& object);

} // namespace rollscope::kubernetes
