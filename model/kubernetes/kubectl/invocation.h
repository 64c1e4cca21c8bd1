#pragma once

#include "model/kubernetes/kubectl/command_line.h"
#include "model/kubernetes/kubectl/kubectl.h"

#include <string>
#include <string_view>

namespace rollscope::kubernetes::kubectl {

/// The output and the API writes of a command so far.
struct Transcript {
    KubectlResult result;
    std::string standardOutput;
    std::string standardError;
    bool failed = false;
};

/// The context of a running command.
struct Invocation {
    const Frame& frame;
    Arguments arguments;
    Transcript& transcript;

    /// The value of `-n`, or else the focus Deployment's namespace.
    std::string namespaceName() const;

    /// Each appends a newline. print() writes to standard output, and warn() to standard error.
    void print(std::string_view lines) const;
    void warn(std::string_view lines) const;
    /// Prints an error and marks the command as failed. It continues with its other objects.
    void fail(std::string_view lines) const;

    /// Prints a line such as "deployment.apps/web scaled", with "(dry run)" if it is one.
    void report(std::string_view subject, std::string_view done) const;
    /// Queues a write to the API server, unless this is a dry run.
    void write(ApiWrite change) const;
    /// Records that a Deployment's release was refused, unless this is a dry run.
    void noteRefusedRelease(DeploymentId deployment) const;
};

} // namespace rollscope::kubernetes::kubectl
