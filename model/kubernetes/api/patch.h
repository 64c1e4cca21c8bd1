#pragma once

#include "model/base/yaml/value.h"

namespace rollscope::kubernetes {

/// Merges as `kubectl patch` does: maps by key, containers and their like by name, other lists
/// whole, and null removes. What the patch brings keeps its place and takes the given origin.
Value strategicMerge(const Value& original, const Value& patch, Origin origin);

/// Merges as `kubectl patch --type=merge` does (RFC 7386): every list is replaced whole.
Value jsonMerge(const Value& original, const Value& patch, Origin origin);

/// Merges as `kubectl apply` does: what was last applied and is no longer wanted goes, what is
/// wanted is set, and what others have set stays.
Value threeWayMerge(const Value& live, const Value& lastApplied, const Value& wanted);

} // namespace rollscope::kubernetes
