#pragma once

#include "model/kubernetes/kubectl/command_line.h"

#include <span>
#include <string>

namespace rollscope::kubernetes::kubectl {

/// Runs `ls`, `diff`, `cp`, an editor or another program that works on the shell's files. Returns
/// false if the words are meant for something else.
bool runFileBuiltIn(const CommandCall& call, const std::string& program,
                    std::span<const std::string> operands);

} // namespace rollscope::kubernetes::kubectl
