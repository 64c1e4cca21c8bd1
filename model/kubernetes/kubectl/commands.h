#pragma once

#include "model/kubernetes/kubectl/command_line.h"

namespace rollscope::kubernetes::kubectl {

struct KnownCommand {
    CommandKind kind = CommandKind::Unknown;
    void (*run)(const CommandCall&) = nullptr;
    std::string_view usage;
    std::string_view flags; ///< other than `-n`, in the format of knownFlags
};

std::span<const KnownCommand> simulatedCommands();

void runGet(const CommandCall& call);
void runDescribe(const CommandCall& call);
void runLogs(const CommandCall& call);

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
void runAnnotate(const CommandCall& call);
void runLabel(const CommandCall& call);
void runDelete(const CommandCall& call);
void runPatch(const CommandCall& call);
void runApply(const CommandCall& call);

void runCordon(const CommandCall& call);
void runUncordon(const CommandCall& call);
void runDrain(const CommandCall& call);
void runTaint(const CommandCall& call);

} // namespace rollscope::kubernetes::kubectl
