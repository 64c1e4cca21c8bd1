#pragma once

#include <string_view>

namespace rollscope {

/// To standard output. Throws InputError if it cannot be written.
void printOutput(std::string_view text);

/// A line to standard error.
void printMessage(std::string_view line);

} // namespace rollscope
