#pragma once

#include "model/base/yaml/value.h"

namespace rollscope::kubernetes {

/// A Pod template as the API server stores it (SetDefaults_PodSpec and related functions): defaults
/// are filled in, quantities are canonical, and zero values are removed.
Value storedTemplate(const Value& podTemplate);

/// Returns the map with `key` set to `fallback`, unless the key is already set.
Value withDefault(const Value& map, std::string_view key, const Value& fallback);

} // namespace rollscope::kubernetes
