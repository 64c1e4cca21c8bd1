#pragma once

#include "model/source/value.h"

#include <string>

namespace rollscope {

/// One line with sorted keys: equal values give equal text.
std::string canonicalJson(const Value& value);

/// Block style with sorted keys, as kubectl prints it.
std::string yamlText(const Value& value);

} // namespace rollscope
