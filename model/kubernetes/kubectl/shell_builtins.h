#pragma once

#include "model/kubernetes/kubectl/command_line.h"

#include <optional>
#include <span>
#include <string>

// The programs other than kubectl that a line may name. `words` begin with the program.
namespace rollscope::kubernetes::kubectl {

/// Runs `echo`, `sleep`, `watch` and the like. Returns false if the words are meant for kubectl.
bool runBuiltIn(const CommandCall& call, std::span<const std::string> words);

/// Runs a text filter on the files that its last words name, or else on the command's input.
void runFilter(const CommandCall& call, std::span<const std::string> words);

/// Whether a word has the form NAME=VALUE.
bool isAssignment(std::string_view word);

/// The name without "./".
std::string plainFileName(std::string_view name);

/// A file that this shell has written, or else one of the scenario's `files`.
std::optional<std::string> fileText(const CommandCall& call, std::string_view name);

} // namespace rollscope::kubernetes::kubectl
