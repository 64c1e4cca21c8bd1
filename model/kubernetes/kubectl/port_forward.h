#pragma once

#include "model/kubernetes/kubectl/command_line.h"

#include <span>
#include <string>

// `kubectl port-forward`, which is the only job that a shell can have. No port is opened.
namespace rollscope::kubernetes::kubectl {

/// The job that listens on a local port; null if none does.
const ForwardingJob* jobOnPort(const ShellState& shell, int port);

/// The Pod that a job was started for; null once that is gone, even if another has its name.
const Pod* forwardedPod(const Frame& frame, const ForwardingJob& job);

/// Ends a job whose Pod did not take a connection, as kubectl does.
void endLostJob(const CommandCall& call, int number);

/// Runs `jobs`, `fg`, `kill`, `pkill` or `killall`. Returns false for any other program.
bool runJobCommand(const CommandCall& call, const std::string& program,
                   std::span<const std::string> operands);

} // namespace rollscope::kubernetes::kubectl
