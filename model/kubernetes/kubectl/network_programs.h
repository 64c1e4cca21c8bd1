#pragma once

#include "model/kubernetes/kubectl/exec_target.h"

#include <span>
#include <string>

namespace rollscope::kubernetes::kubectl {

/// Runs `curl`, `wget`, `nc`, `nslookup` or the like. Returns false for any other program. Throws
/// ProgramFailure.
bool runNetworkProgram(const CommandCall& call, const Client& client, const std::string& program,
                       std::span<const std::string> words);

} // namespace rollscope::kubernetes::kubectl
