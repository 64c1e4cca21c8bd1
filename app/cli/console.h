#pragma once

#include "model/base/problem.h"

#include <span>
#include <string>
#include <string_view>

namespace rollscope::app {

/// The text with each control character but line feeds and tabs written as `\u001b`, so that no
/// name or title can send commands to a terminal. In JSON that spelling means the same character.
/// Everything below prints through this.
std::string printable(std::string_view text);

/// To standard output. Throws InputError if it cannot be written.
void printOutput(std::string_view text);

/// A line to standard error.
void printMessage(std::string_view line);

/// To standard error, each as `file:line:column: warning: message`.
void printWarnings(std::span<const Problem> warnings);

} // namespace rollscope::app
