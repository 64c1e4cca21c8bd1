#pragma once

#include "model/source/value.h"

namespace rollscope {

/// Merges as `kubectl patch` does: maps by key, containers and their like by name, other lists
/// whole, and null removes. What the patch brings keeps its place and takes the given origin.
Value strategicMerge(const Value& original, const Value& patch, Origin origin);

} // namespace rollscope
