#pragma once

#include "model/base/yaml/value.h"

#include <string>

namespace rollscope {

/// Types an unquoted YAML scalar as Kubernetes does (YAML 1.1): `yes` is true and `010` is 8.
Value plainScalar(std::string text);

} // namespace rollscope
