#pragma once

#include "model/base/layers.h"

#include <optional>
#include <string>
#include <string_view>

namespace rollscope::editing {

/// Three-way merge of two edited versions of a YAML or JSON text.
/// Nothing if both change the same part, or if one of them differs almost everywhere.
std::optional<std::string> mergeTexts(std::string_view base, std::string_view ours,
                                      std::string_view theirs);

} // namespace rollscope::editing
