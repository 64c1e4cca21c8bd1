#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/pod_choice.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace rollscope::kubernetes::kubectl {
namespace {

using LogLines = std::vector<std::string>;

constexpr std::string_view errorLead = "error: ";
constexpr auto sigtermLine = "received SIGTERM, shutting down";

/// Invents log lines for the startup states that a running container has reached.
LogLines linesOfRun(const Frame& frame, const Program& program)
{
    const ImageBehaviour& image = *program.image;
    LogLines lines;
    if (!image.exclusive.empty()) {
        lines.push_back(fmt::format(
            "{} the lock \"{}\"",
            program.process == Process::AwaitingLock ? "waiting for" : "holding", image.exclusive));
    }
    if (image.modelGigabytes > 0 && program.process >= Process::Fetching) {
        lines.push_back(fmt::format("fetching {} GB of model", image.modelGigabytes));
    }
    if (program.process >= Process::Loading) {
        lines.emplace_back("loading");
    }
    if (program.listening) {
        lines.push_back(!image.ports.empty()
                            ? fmt::format("listening on port {}", image.ports.front())
                            : "listening");
    }
    if (program.process == Process::Broken) {
        lines.emplace_back("error: started, but unable to serve");
    } else if (program.process >= Process::Cold) {
        lines.emplace_back(program.process == Process::Cold ? "serving, and still warming up"
                                                            : "ready to serve");
        if (image.fault == ImageFault::Errors) {
            lines.push_back(fmt::format("error: {:g}% of requests fail", image.errorRate * 100));
        }
        if (frame.simulator.dependenciesAway.contains(image.dependency)) {
            lines.push_back(fmt::format("error: cannot reach {}", image.dependency));
        }
    }
    if (program.signalled && !program.hung) {
        lines.emplace_back(sigtermLine);
    }
    return lines;
}

/// An error is logged again and again. The other lines are taken to come at the start or the stop.
Time timeOfLine(const Frame& frame, const Program& program, Time started, std::string_view line)
{
    return line.starts_with(errorLead)           ? frame.now
           : line == sigtermLine && program.stop ? program.stop->sigterm
                                                 : started;
}

/// Invents the last log lines of an exited container. A killed process logs nothing.
LogLines linesOfExit(const ContainerExit& exit)
{
    switch (exit.cause) {
    case ExitCause::Completed: return {"done"};
    case ExitCause::Stopped: return {sigtermLine, "stopped"};
    case ExitCause::Crashed: return {"fatal: crashed after " + secondsText(exit.ranFor)};
    case ExitCause::BadConfig: return {"fatal: invalid configuration: " + exit.rejectedEnv};
    default: return {};
    }
}

/// Whether a container certainly served before it exited.
bool hadStarted(const Container& spec, const ImageBehaviour& image, const ContainerExit& exit)
{
    return spec.role != Container::Role::Init && image.fault != ImageFault::NeverReady &&
           image.exclusive.empty() && image.modelGigabytes == 0 &&
           exit.ranFor > image.startOf(spec);
}

Failure notYetStarted(const Pod& pod, const Container& spec, std::string_view reason)
{
    const std::string why = reason == "ErrImagePull"       ? "image can't be pulled"
                            : reason == "ImagePullBackOff" ? "trying and failing to pull image"
                                                           : std::string(reason);
    return Failure(fmt::format("Error from server (BadRequest): container \"{}\" in pod \"{}\" is "
                               "waiting to start: {}",
                               spec.name, pod.name, why));
}

/// One container's log, of which it remembers what it has printed.
class ContainerLog {
public:
    ContainerLog(const Pod& pod, std::size_t container)
        : m_name(pod.name), m_space(pod.podTemplate->namespaceName), m_container(container),
          m_restarts(pod.containers[container].restarts)
    {
    }

    /// Returns whether the container still runs.
    bool printAll(const CommandCall& call, const Pod& pod)
    {
        const Container& spec = pod.podTemplate->containers[m_container];
        const ContainerStatus& status = pod.containers[m_container];
        const bool wantsPrevious = call.arguments.isOn("previous");
        requireKubelet(call.frame, pod);
        if (wantsPrevious && (!status.lastExit || status.phase == ContainerPhase::Finished)) {
            throw Failure(
                fmt::format("Error from server (BadRequest): previous terminated container "
                            "\"{}\" in pod \"{}\" not found",
                            spec.name, pod.name));
        }
        if (!status.isRunning() && !status.lastExit) {
            throw notYetStarted(pod, spec, waitingReason(pod, status, call.frame.now));
        }
        const bool runs = status.isRunning() && !wantsPrevious;
        const Time started = runs ? status.since : status.lastExit->at - status.lastExit->ranFor;
        const Program& program = call.frame.programOf(pod, m_container);
        std::vector<std::pair<Time, std::string>> lines{{started, "starting " + spec.image}};
        if (!runs && hadStarted(spec, *program.image, *status.lastExit)) {
            lines.emplace_back(started + program.image->startOf(spec), "ready to serve");
        }
        for (const std::string& line :
             runs ? linesOfRun(call.frame, program) : linesOfExit(*status.lastExit)) {
            lines.emplace_back(
                runs ? timeOfLine(call.frame, program, started, line) : status.lastExit->at, line);
            m_printed.insert(line);
        }
        const Duration since = call.arguments.duration("since").value_or(0s);
        std::erase_if(lines, [&](const auto& line) {
            return since > 0s && line.first < call.frame.now - since;
        });
        const std::int64_t tail = call.arguments.number("tail").value_or(-1);
        for (const auto& [at, line] : std::span(lines).last(
                 tail < 0 ? std::ssize(lines) : std::min(tail, std::ssize(lines)))) {
            print(call, pod, at, line);
        }
        return runs;
    }

    /// Returns whether the container still runs.
    bool printNew(const CommandCall& call)
    {
        const auto newestFirst = call.frame.pods | std::views::reverse;
        const auto found = std::ranges::find_if(newestFirst, [&](const Pod& each) {
            return each.name == m_name && each.podTemplate->namespaceName == m_space;
        });
        if (found == newestFirst.end()) {
            return false;
        }
        const ContainerStatus& status = found->containers[m_container];
        const bool runs = status.isRunning() && status.restarts == m_restarts;
        const LogLines lines =
            runs              ? linesOfRun(call.frame, call.frame.programOf(*found, m_container))
            : status.lastExit ? linesOfExit(*status.lastExit)
                              : LogLines();
        for (const std::string& line : lines) {
            if (!m_printed.contains(line)) {
                print(call, *found, call.frame.now, line);
            }
        }
        m_printed = {lines.begin(), lines.end()};
        return runs && !found->gone;
    }

private:
    void print(const CommandCall& call, const Pod& pod, Time at, const std::string& line) const
    {
        const bool hasPrefix = call.arguments.isOn("prefix") || call.arguments.isOn("all-pods");
        call.print(
            fmt::format("{}{}[simulated] {}",
                        hasPrefix ? fmt::format("[pod/{}/{}] ", pod.name,
                                                pod.podTemplate->containers[m_container].name)
                                  : "",
                        call.arguments.isOn("timestamps") ? timestampText(at) + ' ' : "", line));
    }

    std::string m_name;
    std::string m_space;
    std::size_t m_container;
    int m_restarts;
    std::set<std::string> m_printed;
};

/// Prints the logs that are asked for of one Pod, and adds those that can be followed.
void printLogs(const CommandCall& call, const Pod& pod, const std::string& name,
               std::vector<ContainerLog>& open)
{
    const bool wantsAll = call.arguments.isOn("all-containers");
    const std::size_t first = wantsAll ? 0 : chosenContainer(call, pod, name);
    if (const auto& observed = call.frame.track().observed) {
        throw Failure(fmt::format("error: logs are not simulated here: a {} does not hold them",
                                  observed->noun()));
    }

    // The API server answers for a Pod that has no node with an empty log.
    for (std::size_t index = first;
         pod.node && index < (wantsAll ? pod.containers.size() : first + 1); ++index) {
        try {
            if (ContainerLog log(pod, index); log.printAll(call, pod)) {
                open.push_back(std::move(log));
            }
        } catch (const Failure& failure) {
            if (!call.arguments.isOn("ignore-errors")) {
                throw;
            }
            call.warn(failure.what());
        }
    }
}

void checkLogsUsage(const Arguments& arguments)
{
    const std::string seeHelp = "\nSee 'kubectl logs -h' for help and examples";
    const std::size_t operands = arguments.operands().size();
    if (operands > 2 || (operands == 0 && !arguments.has("selector"))) {
        throw Failure("error: expected 'logs [-f] [-p] (POD | TYPE/NAME) [-c CONTAINER]'.\nPOD or "
                      "TYPE/NAME is a required argument for the logs command" +
                      seeHelp);
    }
    if (operands > 0 && arguments.has("selector")) {
        throw Failure("error: only a selector (-l) or a POD name is allowed" + seeHelp);
    }
    if (operands == 2 && arguments.has("container")) {
        throw Failure("error: only one of -c or an inline [CONTAINER] arg is allowed");
    }
    if (arguments.number("tail").value_or(-1) < -1) {
        throw Failure("error: --tail must be greater than or equal to -1");
    }
}

} // namespace

void runLogs(const CommandCall& call)
{
    checkLogsUsage(call.arguments);
    const std::vector<std::string>& operands = call.arguments.operands();
    const std::string subject = operands.empty() ? "pods" : podOperand(operands.front());
    const std::string name =
        operands.size() == 2 ? operands.back() : call.arguments.text("container");
    std::vector<ContainerLog> open;
    for (const Resource& resource : findResources(call, std::vector{subject})) {
        const bool wantsAll = call.arguments.isOn("all-pods") && resource.type != Type::Pod;
        for (const Pod* pod : wantsAll ? selectedPods(call.frame, resource)
                                       : std::vector{&chosenPod(call, resource)}) {
            printLogs(call, *pod, name, open);
        }
    }
    if (call.arguments.isOn("follow") && !open.empty()) {
        call.block({.poll = [open](const CommandCall& now) mutable {
            std::erase_if(open, [&](ContainerLog& log) { return !log.printNew(now); });
            return open.empty();
        }});
    }
}

} // namespace rollscope::kubernetes::kubectl
