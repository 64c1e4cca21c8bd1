#pragma once

#include "model/kubernetes/kubectl/command_line.h"
#include "model/kubernetes/kubectl/shell_syntax.h"

namespace rollscope::kubernetes::kubectl {

/// Runs a pipeline against a frame. No program is run: kubectl and the few others are imitated. A
/// mistake gives a failed command; it never throws.
CommandOutput runPipeline(const Pipeline& pipeline, const Frame& frame, EventLog* events,
                          ShellState& shell);

/// Runs all of a line's pipelines against the same frame, without waiting for anything.
CommandOutput runShellLine(const std::string& line, const Frame& frame, EventLog* events,
                           ShellState& shell);

/// Runs a line inside another command, as `watch` does, and prints what it prints. It keeps its
/// variables to itself, but not its files and jobs. Throws Failure if it would change the cluster.
void runNestedLine(const CommandCall& call, const std::string& line, ShellState shell);

/// Runs a loop's body once in the caller's shell, and adds to the caller's output and writes.
/// Returns whether the loop goes on. Throws Failure if a command would need to see an earlier
/// write.
bool runLoopIteration(const CommandCall& call, const std::string& body);

/// Takes back what a loop has printed and written, and throws that `what` is not simulated.
[[noreturn]] void refuseLoop(CommandOutput& output, std::string_view what);

/// The pipelines of a line. A malformed line gives one that reports the mistake when it is run.
std::vector<Pipeline> pipelinesOf(const std::string& line);

} // namespace rollscope::kubernetes::kubectl
