#pragma once

#include "model/base/problem.h"

#include <span>
#include <string_view>

namespace rollscope {

/// To standard output. Throws InputError if it cannot be written.
void printOutput(std::string_view text);

/// A line to standard error.
void printMessage(std::string_view line);

/// To standard error, each as `file:line:column: warning: message`.
void printWarnings(std::span<const Problem> warnings);

} // namespace rollscope
