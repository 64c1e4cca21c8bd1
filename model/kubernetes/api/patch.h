#pragma once

#include "model/base/yaml/value.h"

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

} // namespace rollscope::kubernetes
