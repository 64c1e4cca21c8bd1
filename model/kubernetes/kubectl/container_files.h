#pragma once

#include "model/kubernetes/kubectl/exec_target.h"

#include <span>
#include <string>

// The files that a container is known to have: the standard folders, those that the kubelet
// writes, and its volumes. An image's own files are not known.
namespace rollscope::kubernetes::kubectl {

/// Runs `ls`, `cd`, `pwd`, `mount` or a text filter such as `cat`. Returns false for any other
/// program. Throws ProgramFailure.
bool runFileProgram(const CommandCall& call, const ExecTarget& target, const std::string& program,
                    std::span<const std::string> words);

} // namespace rollscope::kubernetes::kubectl
