#pragma once

#include "model/base/layers.h"
#include "model/base/yaml/value.h"

#include <string>
#include <string_view>
#include <vector>

// kubectl's dialect of JSONPath. Each function throws Failure for a malformed expression, and
// takes a missing key as no match.
namespace rollscope::kubernetes::kubectl {

/// The values at one path, with or without its braces and first dot: "spec.containers[*].image".
std::vector<Value> valuesAtPath(const Value& root, std::string_view path);

/// Fills in a template such as `{range .items[*]}{.metadata.name}{"\n"}{end}`.
std::string jsonPathText(const Value& root, std::string_view pattern);

/// A scalar's text, or a map or a list as JSON on one line.
std::string plainText(const Value& value);

} // namespace rollscope::kubernetes::kubectl
