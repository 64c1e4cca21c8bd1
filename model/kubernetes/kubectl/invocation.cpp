#include "model/kubernetes/kubectl/invocation.h"

#include <fmt/format.h>

namespace rollscope::kubernetes::kubectl {
namespace {

/// Empty unless this is a dry run.
std::string_view dryRunRemark(const Arguments& arguments)
{
    const std::string mode = arguments.text("dry-run", "none");
    if (mode == "none" || mode == "false") {
        return "";
    }
    return mode == "server" ? " (server dry run)" : " (dry run)";
}

} // namespace

std::string Invocation::namespaceName() const
{
    return arguments.text("namespace", frame.focused().object->meta.namespaceName);
}

void Invocation::print(std::string_view lines) const
{
    transcript.standardOutput.append(lines) += '\n';
}

void Invocation::warn(std::string_view lines) const
{
    transcript.standardError.append(lines) += '\n';
}

void Invocation::fail(std::string_view lines) const
{
    warn(lines);
    transcript.failed = true;
}

void Invocation::report(std::string_view subject, std::string_view done) const
{
    print(fmt::format("{} {}{}", subject, done, dryRunRemark(arguments)));
}

void Invocation::write(ApiWrite change) const
{
    if (dryRunRemark(arguments).empty()) {
        transcript.result.writes.push_back(std::move(change));
    }
}

void Invocation::noteRefusedRelease(DeploymentId deployment) const
{
    if (dryRunRemark(arguments).empty()) {
        transcript.result.command.refusedReleases.push_back(deployment);
    }
}

} // namespace rollscope::kubernetes::kubectl
