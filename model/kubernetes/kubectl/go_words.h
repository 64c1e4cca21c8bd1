#pragma once

#include "model/base/yaml/value.h"

#include <optional>
#include <string>
#include <string_view>

// Reproduces the wording of the API server's errors, including those of Go's JSON decoder.
namespace rollscope::kubernetes::kubectl {

/// The error of Go's encoding/json for this text, or nullopt if it is one valid JSON value.
std::optional<std::string> goJsonError(std::string_view text);

/// "object", "array", "string", "number" or "bool"
std::string_view goJsonKind(const Value& value);

/// Rewrites an error from readObject in the API server's exact wording.
std::string serverWords(const std::string& problem, const Value& object);

} // namespace rollscope::kubernetes::kubectl
