#pragma once

#include "model/kubernetes/kubectl/command_line.h"

#include <string>

namespace rollscope::kubernetes::kubectl {

/// Runs the words after `--` as if in a new Pod, which is not created and takes no time.
void runInTemporaryPod(const CommandCall& call, const std::string& name);

} // namespace rollscope::kubernetes::kubectl
