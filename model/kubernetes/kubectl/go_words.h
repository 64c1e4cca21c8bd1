#pragma once

#include "model/base/yaml/value.h"

#include <optional>
#include <string>
#include <string_view>

// The API server is written in Go, and its refusals show it.
namespace rollscope::kubernetes::kubectl {

/// What Go's encoding/json says of a text that is not one JSON value.
std::optional<std::string> goJsonError(std::string_view text);

/// "object", "array", "string", "number" or "bool"
std::string_view goJsonKind(const Value& value);

/// A reader's problem with an object, as the API server would put it.
std::string serverWords(const std::string& problem, const Value& object);

} // namespace rollscope::kubernetes::kubectl
