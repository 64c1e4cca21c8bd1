#pragma once

#include "model/kubernetes/kubectl/command_line.h"

#include <span>
#include <string>
#include <vector>

// The shell's commands that repeat or wait. One that waits may only read.
namespace rollscope::kubernetes::kubectl {

/// Runs `seq`, `sleep`, `watch`, `break` or `continue`. Returns false for any other program.
bool runTimingBuiltIn(const CommandCall& call, const std::string& program,
                      std::span<const std::string> operands);

/// Runs `for NAME in VALUE...`, `while true` or `while read`. If the body ends in `sleep`, the
/// clock runs.
void runLoop(const CommandCall& call, std::span<const std::string> words, const std::string& body);

/// Runs the commands of xargs. If there is just one, returns it instead.
std::vector<std::string> runXargs(const CommandCall& call, std::span<const std::string> words);

/// Reads "5", "0.5" or "2m" for `sleep` and the like. Throws Failure.
Duration secondsOperand(const std::string& program, const std::string& text);

} // namespace rollscope::kubernetes::kubectl
