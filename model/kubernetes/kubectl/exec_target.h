#pragma once

#include "model/kubernetes/kubectl/connection.h"

#include <stdexcept>
#include <string>
#include <vector>

namespace rollscope::kubernetes::kubectl {

/// The container that a program runs in.
struct ExecTarget {
    Client client;
    std::string hostname;
    const Container* container = nullptr; ///< null in a temporary Pod
    std::vector<std::string> shellPrefix; ///< the kubectl words that run another program here
};

/// A program other than kubectl has failed.
struct ProgramFailure : std::runtime_error {
    ProgramFailure(int code, const std::string& message) : runtime_error(message), exitCode(code) {}

    /// Fails the command with this exit code and message.
    void reportTo(const CommandCall& call) const
    {
        call.output.failed = true;
        call.output.exitCode = exitCode;
        if (!std::string_view(what()).empty()) {
            call.warn(what());
        }
    }

    int exitCode;
};

} // namespace rollscope::kubernetes::kubectl
