#pragma once

#include "model/base/yaml/value.h"

namespace rollscope::kubernetes {

/// A Pod template as the API server stores it (SetDefaults_PodSpec and its kin): defaults filled
/// in, quantities in one spelling, and no field that only says "unset".
Value storedTemplate(const Value& podTemplate);

/// A map with a default for one key, unless the key is set.
Value withDefault(const Value& map, std::string_view key, const Value& fallback);

} // namespace rollscope::kubernetes
