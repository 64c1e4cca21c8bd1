#pragma once

#include "model/base/layers.h"

#include <string_view>

// What a real API server says of itself. In both tables a row is a name followed by `key:type`
// entries in order of key, and may go on over several lines.
namespace rollscope::kubernetes::validation {

/// The release of Kubernetes that the tables come from.
extern const std::string_view apiRelease;
/// A row for each apiVersion, with its kinds. Only a kind whose fields are checked has a type.
extern const std::string_view apiKinds;
/// A row for each type of object, with its fields. `[]T` is a list, and `{}T` a map with any keys.
extern const std::string_view apiTypes;

} // namespace rollscope::kubernetes::validation
