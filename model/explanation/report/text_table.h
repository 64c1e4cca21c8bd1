#pragma once

#include "model/base/layers.h"

#include <string>
#include <string_view>
#include <vector>

namespace rollscope::explanation {

using TextRow = std::vector<std::string>;

/// Columns as wide as their widest cell, two spaces apart.
std::string textTable(const std::vector<TextRow>& rows);

/// Broken between words into lines of at most so many characters.
std::vector<std::string> wrappedLines(std::string_view text, std::size_t width);

} // namespace rollscope::explanation
