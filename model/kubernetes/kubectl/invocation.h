#pragma once

#include "model/kubernetes/kubectl/command_line.h"
#include "model/kubernetes/kubectl/kubectl.h"

#include <string>
#include <string_view>

namespace rollscope::kubernetes::kubectl {

/// What a command has printed and asked for so far.
struct Transcript {
    KubectlResult result;
    std::string standardOutput;
    std::string standardError;
    bool failed = false;
};

/// One command as it runs.
struct Invocation {
    const Frame& frame;
    Arguments arguments;
    Transcript& transcript;

    /// That of `-n`; without it the context's, which is taken to be the focus Deployment's.
    std::string namespaceName() const;

    /// Each takes whole lines, without the last line end.
    void print(std::string_view lines) const;
    void warn(std::string_view lines) const;
    /// Fails the command, which goes on to its other objects.
    void fail(std::string_view lines) const;

    /// "deployment.apps/web scaled", and whether that was only a dry run.
    void report(std::string_view subject, std::string_view done) const;
    /// Does nothing in a dry run.
    void write(ApiWrite change) const;
    /// Records that a Deployment's release was refused, unless this is a dry run.
    void noteRefusedRelease(DeploymentId deployment) const;
};

} // namespace rollscope::kubernetes::kubectl
