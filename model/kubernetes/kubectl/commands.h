#pragma once

#include "model/kubernetes/kubectl/command_line.h"

namespace rollscope::kubernetes::kubectl {

struct KnownCommand {
    CommandKind kind = CommandKind::Unknown;
    void (*run)(const CommandCall&) = nullptr;
    std::string_view usage;
    std::string_view flags;  ///< other than `-n`, in the format of knownFlags
    std::string_view name{}; ///< for a command that has no kind of its own

    std::string_view words() const { return name.empty() ? commandWords(kind) : name; }
};

std::span<const KnownCommand> simulatedCommands();
/// The help that lists the commands of a family, such as "rollout", or all of them.
std::string commandList(std::string_view family);
/// Runs the command that the words after "kubectl" name. The context's arguments are not used.
void runKubectlWords(const CommandCall& context, std::vector<std::string> words);

void runGet(const CommandCall& call);
void runDescribe(const CommandCall& call);
void runLogs(const CommandCall& call);
void runEvents(const CommandCall& call);
void runWait(const CommandCall& call);
void runExec(const CommandCall& call);
void runDebug(const CommandCall& call);
void runPortForward(const CommandCall& call);

void runTop(const CommandCall& call);
void runExplain(const CommandCall& call);
void runApiResources(const CommandCall& call);
void runVersion(const CommandCall& call);
void runClusterInfo(const CommandCall& call);
void runCompletion(const CommandCall& call);
/// Throws Failure unless this names the one context.
void requireContext(const std::string& name);
void runConfig(const CommandCall& call);
void runAuth(const CommandCall& call);

void runRolloutStatus(const CommandCall& call);
void runRolloutHistory(const CommandCall& call);
void runRolloutUndo(const CommandCall& call);
void runRolloutPause(const CommandCall& call);
void runRolloutResume(const CommandCall& call);
void runRolloutRestart(const CommandCall& call);

void runSetImage(const CommandCall& call);
void runSetEnv(const CommandCall& call);
void runSetResources(const CommandCall& call);
void runSetSelector(const CommandCall& call);

void runScale(const CommandCall& call);
void runAutoscale(const CommandCall& call);
void runAnnotate(const CommandCall& call);
void runLabel(const CommandCall& call);
void runDelete(const CommandCall& call);
void runPatch(const CommandCall& call);
void runApply(const CommandCall& call);
void runDiff(const CommandCall& call);
/// The hunks of `diff -u`; empty if the texts are equal.
std::string unifiedDiffHunks(const std::string& before, const std::string& after);
/// The same in the format of `diff` without flags.
std::string normalFormatDiff(const std::string& before, const std::string& after);
void runReplace(const CommandCall& call);
void runEdit(const CommandCall& call);
void runCreate(const CommandCall& call);
void runExpose(const CommandCall& call);
void runRun(const CommandCall& call);

void runCordon(const CommandCall& call);
void runUncordon(const CommandCall& call);
void runDrain(const CommandCall& call);
void runTaint(const CommandCall& call);

} // namespace rollscope::kubernetes::kubectl
