#include "model/kubernetes/kubectl/port_forward.h"

#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/pod_choice.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

/// Made up, like the local port that kubectl picks when it is given none.
constexpr int firstProcessId = 4000;
constexpr int firstFreePort = 40'000;

int checkedPort(const std::string& text, std::string_view side)
{
    const std::optional<int> port = wholeNumber(text);
    if (!port || *port < 1 || *port > 65'535) {
        throw Failure(fmt::format("error: error parsing {} port '{}'", side, text));
    }
    return *port;
}

/// The port that a number or a name stands for, and the Pod's port that it leads to.
std::pair<int, int> remotePortsOf(const Resource& resource, const Pod& pod, const std::string& text)
{
    if (resource.type == Type::Service) {
        for (const ServicePort& port : resource.object<Service>().ports) {
            const std::optional<int> target = targetPortOf(port, pod);
            if (target && !text.empty() && (port.name == text || wholeNumber(text) == port.port)) {
                return {port.port, *target};
            }
        }
        throw Failure(
            fmt::format("error: Service {} does not have a service port {}", resource.name, text));
    }
    if (wholeNumber(text) || text.empty()) {
        const int port = checkedPort(text, "remote");
        return {port, port};
    }
    for (const Container& container : pod.podTemplate->containers) {
        const auto named = std::ranges::find(container.ports, text, &ContainerPort::name);
        if (named != container.ports.end()) {
            return {named->number, named->number};
        }
    }
    throw Failure(fmt::format("error: Pod '{}' does not have a named port '{}'", pod.name, text));
}

/// Adds "LOCAL:REMOTE", ":REMOTE" or "PORT" to a job.
void addForwardedPort(const CommandCall& call, ForwardingJob& job, const Resource& resource,
                      const Pod& pod, const std::string& pair)
{
    const std::size_t colon = pair.find(':');
    const auto [named, target] =
        remotePortsOf(resource, pod, colon == pair.npos ? pair : pair.substr(colon + 1));
    const auto isTaken = [&](int port) {
        return job.ports.contains(port) || jobOnPort(call.shell, port) != nullptr;
    };
    int local = colon == pair.npos ? named
                : colon == 0       ? firstFreePort
                                   : checkedPort(pair.substr(0, colon), "local");
    while (colon == 0 && isTaken(local)) {
        ++local;
    }
    if (isTaken(local)) {
        throw Failure(fmt::format("Unable to listen on port {0}: bind: address already in use\n"
                                  "error: unable to listen on any of the requested ports: "
                                  "[{{{0} {1}}}]",
                                  local, target));
    }
    job.ports[local] = target;
}

void waitForInterrupt(const CommandCall& call)
{
    call.block({.poll = [](const CommandCall&) { return false; },
                .stopRemark = "To use the port meanwhile, end the command with &."});
}

/// Whether "%1", "%" or a process id names the job.
bool isJobNamed(const ShellState& shell, const ForwardingJob& job, const std::string& word)
{
    return word == fmt::format("%{}", job.number) ||
           wholeNumber(word) == firstProcessId + job.number ||
           (isListed("% %% %+", word) && job.number == shell.jobs.back().number);
}

void endJobs(const CommandCall& call, const std::string& program, const std::string& word)
{
    std::vector<ForwardingJob> left;
    for (const ForwardingJob& job : call.shell.jobs) {
        const bool matches = isListed("kill fg", program)
                                 ? isJobNamed(call.shell, job, word)
                                 : ("kubectl " + job.line).find(word) != word.npos;
        if (!matches) {
            left.push_back(job);
        } else {
            call.print(program == "fg"
                           ? job.line
                           : fmt::format("[{}]+  Terminated  {}", job.number, job.line));
        }
    }
    if (left.size() == call.shell.jobs.size()) {
        throw Failure(fmt::format("{}: {}: no such job", program, word));
    }
    call.shell.jobs = std::move(left);
}

void endJobsWithoutPod(const CommandCall& call)
{
    for (const ForwardingJob& job : std::vector(call.shell.jobs)) {
        if (forwardedPod(call.frame, job) == nullptr) {
            endLostJob(call, job.number);
        }
    }
}

} // namespace

void runPortForward(const CommandCall& call)
{
    const std::vector<std::string>& operands = call.arguments.operands();
    if (operands.size() < 2) {
        throw Failure("error: TYPE/NAME and list of ports are required for port-forward");
    }
    for (const Resource& resource : findResources(call, std::vector{podOperand(operands[0])})) {
        const Pod& pod = chosenPod(call, resource);
        if (phaseOf(pod) != "Running") {
            throw Failure(fmt::format("error: unable to forward port because pod is not running. "
                                      "Current status={}",
                                      phaseOf(pod)));
        }
        requireKubelet(call.frame, pod);
        endJobsWithoutPod(call);
        std::vector<ForwardingJob>& jobs = call.shell.jobs;
        ForwardingJob job{.number = jobs.empty() ? 1 : jobs.back().number + 1,
                          .line = call.output.result.command.line,
                          .pod = pod.name,
                          .namespaceName = pod.podTemplate->namespaceName,
                          .podCreated = pod.created,
                          .namesService = resource.type == Type::Service};
        job.line.erase(job.line.find_last_not_of("& ") + 1);
        for (const std::string& pair : std::span(operands).subspan(1)) {
            addForwardedPort(call, job, resource, pod, pair);
        }
        for (const auto& [local, remote] : job.ports) {
            call.print(fmt::format(
                "Forwarding from 127.0.0.1:{0} -> {1}\nForwarding from [::1]:{0} -> {1}", local,
                remote));
        }
        if (call.output.isInBackground) {
            call.shell.variables["!"] = std::to_string(firstProcessId + job.number);
            call.warn(fmt::format("[{}] {}", job.number, firstProcessId + job.number));
            jobs.push_back(std::move(job));
        } else {
            waitForInterrupt(call);
        }
    }
}

const ForwardingJob* jobOnPort(const ShellState& shell, int port)
{
    const auto found = std::ranges::find_if(
        shell.jobs, [&](const ForwardingJob& job) { return job.ports.contains(port); });
    return found == shell.jobs.end() ? nullptr : &*found;
}

const Pod* forwardedPod(const Frame& frame, const ForwardingJob& job)
{
    for (const Pod& pod : frame.pods) {
        if (!pod.gone && pod.node && pod.created == job.podCreated && pod.name == job.pod &&
            pod.podTemplate->namespaceName == job.namespaceName) {
            return &pod;
        }
    }
    return nullptr;
}

void endLostJob(const CommandCall& call, int number)
{
    const auto job = std::ranges::find(call.shell.jobs, number, &ForwardingJob::number);
    call.warn(fmt::format("error: lost connection to pod\n[{}]+  Exit 1  {}", number, job->line));
    call.shell.jobs.erase(job);
}

bool runJobCommand(const CommandCall& call, const std::string& program,
                   std::span<const std::string> operands)
{
    if (program == "jobs") {
        endJobsWithoutPod(call);
        const bool showsIds = !operands.empty() && operands.front() == "-p";
        for (const ForwardingJob& job : call.shell.jobs) {
            call.print(showsIds ? std::to_string(firstProcessId + job.number)
                                : fmt::format("[{}]  Running  {} &", job.number, job.line));
        }
    } else if (program == "fg") {
        // Only Ctrl+C ends it from here, and no other line runs until then.
        endJobs(call, program, operands.empty() ? "%" : operands.front());
        waitForInterrupt(call);
    } else if (isListed("kill pkill killall", program)) {
        if (operands.empty()) {
            throw Failure(fmt::format("{}: name a job", program));
        }
        for (const std::string& word : operands) {
            if (!word.starts_with('-')) {
                endJobs(call, program, word);
            }
        }
    } else {
        return false;
    }
    return true;
}

} // namespace rollscope::kubernetes::kubectl
