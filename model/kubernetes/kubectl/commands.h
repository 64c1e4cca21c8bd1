#pragma once

#include "model/kubernetes/kubectl/command_line.h"

namespace rollscope::kubernetes::kubectl {

struct KnownCommand {
    CommandKind kind = CommandKind::Unknown;
    void (*run)(const Invocation&) = nullptr;
    std::string_view usage;
    std::string_view flags; ///< other than `-n`, in the format of knownFlags
};

std::span<const KnownCommand> simulatedCommands();

void runGet(const Invocation& call);
void runDescribe(const Invocation& call);
void runLogs(const Invocation& call);

void runRolloutStatus(const Invocation& call);
void runRolloutHistory(const Invocation& call);
void runRolloutUndo(const Invocation& call);
void runRolloutPause(const Invocation& call);
void runRolloutResume(const Invocation& call);
void runRolloutRestart(const Invocation& call);

void runSetImage(const Invocation& call);
void runSetEnv(const Invocation& call);
void runSetResources(const Invocation& call);
void runSetSelector(const Invocation& call);

void runScale(const Invocation& call);
void runAnnotate(const Invocation& call);
void runLabel(const Invocation& call);
void runDelete(const Invocation& call);
void runPatch(const Invocation& call);
void runApply(const Invocation& call);

void runCordon(const Invocation& call);
void runUncordon(const Invocation& call);
void runDrain(const Invocation& call);
void runTaint(const Invocation& call);

} // namespace rollscope::kubernetes::kubectl
