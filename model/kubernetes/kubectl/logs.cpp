#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

using LogLines = std::vector<std::string>;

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
        lines.emplace_back("received SIGTERM, shutting down");
    }
    return lines;
}

/// Invents the last log lines of an exited container. A killed process logs nothing.
LogLines linesOfExit(const ContainerExit& exit)
{
    switch (exit.cause) {
    case ExitCause::Completed: return {"done"};
    case ExitCause::Stopped: return {"received SIGTERM, shutting down", "stopped"};
    case ExitCause::Crashed: return {"fatal: crashed after " + secondsText(exit.ranFor)};
    case ExitCause::BadConfig: return {"fatal: invalid configuration: " + exit.rejectedEnv};
    default: return {};
    }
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

void printLog(const CommandCall& call, const Pod& pod, std::size_t index)
{
    const Container& spec = pod.podTemplate->containers[index];
    const ContainerStatus& status = pod.containers[index];
    const bool wantsPrevious = call.arguments.isOn("previous");
    if (const NodeState& node = call.frame.nodes[*pod.node]; call.frame.isDown(node.id)) {
        throw Failure(
            fmt::format("Error from server: dial tcp {}:10250: i/o timeout", addressOf(node)));
    }
    if (wantsPrevious && (!status.lastExit || status.phase == ContainerPhase::Finished)) {
        throw Failure(fmt::format("Error from server (BadRequest): previous terminated container "
                                  "\"{}\" in pod \"{}\" not found",
                                  spec.name, pod.name));
    }
    if (!status.isRunning() && !status.lastExit) {
        throw notYetStarted(pod, spec, waitingReason(pod, status, call.frame.now));
    }
    LogLines lines = status.isRunning() && !wantsPrevious
                         ? linesOfRun(call.frame, call.frame.programOf(pod, index))
                         : linesOfExit(*status.lastExit);
    lines.insert(lines.begin(), "starting " + spec.image);
    const std::int64_t tail = call.arguments.number("tail").value_or(-1);
    const std::int64_t shown = tail < 0 ? std::ssize(lines) : std::min(tail, std::ssize(lines));
    for (const std::string& line : std::span(lines).last(shown)) {
        call.print("[simulated] " + line);
    }
}

std::size_t chosenContainer(const CommandCall& call, const Pod& pod, const std::string& name)
{
    const std::vector<Container>& containers = pod.podTemplate->containers;
    if (!name.empty()) {
        const auto named = std::ranges::find(containers, name, &Container::name);
        if (named == containers.end()) {
            throw Failure(
                fmt::format("error: container {} is not valid for pod {}", name, pod.name));
        }
        return named - containers.begin();
    }
    const std::size_t main = pod.podTemplate->mainContainerIndex();
    if (containers.size() > 1) {
        std::vector<std::string> names;
        for (std::size_t step = 0; step < containers.size(); ++step) {
            const std::size_t index = (main + step) % containers.size();
            names.push_back(containers[index].name + (index < main ? " (init)" : ""));
        }
        call.warn(fmt::format("Defaulted container \"{}\" out of: {}", containers[main].name,
                              fmt::join(names, ", ")));
    }
    return main;
}

std::vector<const Pod*> selectedPods(const Frame& frame, const Resource& resource)
{
    std::vector<const Pod*> pods;
    if (resource.type == Type::Service) {
        for (const Resource& pod : allOf(frame, Type::Pod)) {
            if (serviceSelects(resource.object<Service>(), *pod.as<Pod>().podTemplate)) {
                pods.push_back(&pod.as<Pod>());
            }
        }
        return pods;
    }
    if (resource.type != Type::Deployment && resource.type != Type::ReplicaSet) {
        throw Failure(fmt::format(
            "error: cannot get the logs from *v1.{0}: selector for *v1.{0} not implemented",
            kindOf(resource.type).name));
    }
    for (const RevisionId set : resource.type == Type::Deployment
                                    ? resource.as<Workload>().revisions
                                    : std::vector{resource.as<Revision>().id}) {
        for (const PodId id : frame.revisions[set].pods) {
            pods.push_back(&frame.pods[id]);
        }
    }
    return pods;
}

/// Mirrors GetFirstPod: of a workload's Pods, the one that has been Ready for longest.
const Pod& loggedPod(const CommandCall& call, const Resource& resource)
{
    if (resource.type == Type::Pod) {
        return resource.as<Pod>();
    }
    const std::vector<const Pod*> pods = selectedPods(call.frame, resource);
    if (pods.empty()) {
        throw Failure("error: timed out waiting for the condition");
    }
    const Pod& first = *std::ranges::min(pods, {}, [](const Pod* pod) {
        return std::tuple(!pod->node, phaseOf(*pod) != "Running", !pod->ready, pod->readySince);
    });
    if (pods.size() > 1) {
        call.warn(fmt::format("Found {} pods, using pod/{}", pods.size(), first.name));
    }
    return first;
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
    std::string subject = operands.empty() ? "pods" : operands.front();
    if (!operands.empty() && subject.find('/') == std::string::npos) {
        subject.insert(0, "pod/");
    }
    const std::string name =
        operands.size() == 2 ? operands.back() : call.arguments.text("container");
    for (const Resource& resource : findResources(call, std::vector{subject})) {
        const Pod& pod = loggedPod(call, resource);
        const std::size_t container = chosenContainer(call, pod, name);
        // The API server answers for a Pod that has no node with an empty log.
        if (pod.node) {
            printLog(call, pod, container);
        }
    }
}

} // namespace rollscope::kubernetes::kubectl
