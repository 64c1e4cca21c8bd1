#include "model/kubernetes/kubectl/connection.h"

#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/kubectl/port_forward.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace rollscope::kubernetes::kubectl {
namespace {

/// The container that listens on a port once it is up. A Service that is taken to work is
/// evidence too.
std::optional<int> listenerOn(const Frame& frame, const Pod& pod, int port)
{
    const int main = pod.podTemplate->mainContainerIndex();
    if (const std::optional<int> container =
            containerProbed(frame, pod, main, Probe{.port = port})) {
        return container;
    }
    for (const auto& service : frame.objects.servicesSelecting(*pod.podTemplate)) {
        if (assumedPorts(frame, pod, service.get()).contains(port)) {
            return main;
        }
    }
    const Container& spec = pod.podTemplate->mainContainer();
    const bool isKnown = !spec.ports.empty() || spec.readinessProbe ||
                         !frame.mainProgramOf(pod).image->ports.empty();
    return isKnown ? std::nullopt : std::optional(main);
}

bool isListening(const Frame& frame, const Pod& pod, int container)
{
    const Program& program = frame.programOf(pod, container);
    return pod.containers[container].isRunning() && !program.signalled &&
           (program.listening || program.canServe() || (!frame.isSimulated() && pod.ready));
}

/// Whether a health endpoint passes. Nothing if the path is not one.
std::optional<bool> healthAt(const Frame& frame, const Pod& pod, int container,
                             const std::string& path)
{
    const Container& spec = pod.podTemplate->containers[container];
    const Program& program = frame.programOf(pod, container);
    const auto asks = [&](const std::optional<Probe>& probe) {
        return probe && probe->handler == Probe::Handler::HttpGet && probe->path == path;
    };
    if (path == "/" || !(asks(spec.readinessProbe) || asks(spec.livenessProbe) ||
                         asks(spec.startupProbe) || program.image->probePaths.contains(path))) {
        return std::nullopt;
    }
    if (program.process == Process::Broken) {
        return !asks(spec.readinessProbe);
    }
    switch (probeCriterionOf({.path = path}, *program.image)) {
    case ProbeCriterion::Listening: return true;
    case ProbeCriterion::Loaded: return program.canServe();
    case ProbeCriterion::Warm: return program.process == Process::Warm;
    case ProbeCriterion::Dependency: break;
    }
    return program.canServe() &&
           !frame.simulator.dependenciesAway.contains(program.image->dependency);
}

/// `turn` spreads an image's errors evenly over the requests.
Reply askPod(const Frame& frame, const Pod& pod, int port, const std::string& path,
             const Service* service, double turn)
{
    if (frame.isDown(*pod.node)) {
        return {Reply::Outcome::TimedOut};
    }
    const std::optional<int> container = listenerOn(frame, pod, port);
    if (!container || !isListening(frame, pod, *container)) {
        return {Reply::Outcome::Refused};
    }
    const Response response = responseOf(frame, pod, service);
    if (frame.programOf(pod, *container).hung) {
        return {Reply::Outcome::Unanswered};
    }
    const auto answered = [&](int status, std::string_view text) {
        return Reply{Reply::Outcome::Answered, status,
                     fmt::format("[simulated] {} {}: {}\n", pod.name,
                                 pod.podTemplate->containers[*container].image, text)};
    };
    if (const std::optional<bool> passes = healthAt(frame, pod, *container, path)) {
        return *passes ? answered(200, "ok") : answered(503, "the check fails");
    }
    const ImageBehaviour& image = *frame.programOf(pod, response.container).image;
    switch (response.answer) {
    case Answer::Served: break;
    case Answer::Errors:
        if (std::floor((turn + 1) * image.errorRate) > std::floor(turn * image.errorRate)) {
            return answered(500, "internal error");
        }
        break;
    case Answer::DependencyAway: return answered(503, "cannot reach " + image.dependency);
    case Answer::Hangs: return {Reply::Outcome::Unanswered};
    case Answer::WrongPort: return {Reply::Outcome::Refused};
    case Answer::Refused: return answered(503, "unable to serve");
    }
    return answered(200, "ok");
}

/// Requests take turns among the ready endpoints or, with none, the terminating ones that serve.
Reply askService(const Frame& frame, const Service& service, int port, const std::string& path,
                 std::size_t turn)
{
    const auto chosen = std::ranges::find(service.ports, port, &ServicePort::port);
    if (chosen == service.ports.end()) {
        return {Reply::Outcome::TimedOut};
    }
    std::vector<const Pod*> pods = backendsOf(frame, service);
    std::erase_if(pods,
                  [&](const Pod* pod) { return !pod->ready || !targetPortOf(*chosen, *pod); });
    if (std::ranges::any_of(pods, &Pod::isActive)) {
        std::erase_if(pods, [](const Pod* pod) { return !pod->isActive(); });
    }
    if (pods.empty()) {
        return {Reply::Outcome::Refused};
    }
    const Pod& pod = *pods[turn % pods.size()];
    Service throughPort = service;
    throughPort.ports = {*chosen};
    const std::size_t round = turn / pods.size() + turn % pods.size();
    return askPod(frame, pod, *targetPortOf(*chosen, pod), path, &throughPort,
                  static_cast<double>(round));
}

/// Records in the command that a request was served, if it was.
Reply noted(const CommandCall& call, RequestPath way, Reply reply)
{
    if (reply.outcome == Reply::Outcome::Answered && reply.status < 400) {
        call.output.result.command.served = std::max(call.output.result.command.served, way);
    }
    return reply;
}

/// A forwarded port leads to one Pod, whatever a Service does meanwhile.
Reply askForwardedPort(const CommandCall& call, int port, const std::string& path, double turn)
{
    const ForwardingJob* job = jobOnPort(call.shell, port);
    if (job == nullptr) {
        call.warn("[simulated] Nothing forwards this port. Try: kubectl port-forward svc/NAME " +
                  std::to_string(port) + ":PORT &");
        return {Reply::Outcome::Refused};
    }
    if (const Pod* pod = forwardedPod(call.frame, *job)) {
        Reply reply = askPod(call.frame, *pod, job->ports.at(port), path, nullptr, turn);
        if (reply.outcome != Reply::Outcome::Refused) {
            return noted(call, job->namesService ? RequestPath::ThroughService : RequestPath::ToPod,
                         std::move(reply));
        }
        call.warn(fmt::format("an error occurred forwarding {0} -> {1}: failed to connect to "
                              "localhost:{1} inside the pod: connection refused",
                              port, job->ports.at(port)));
    }
    endLostJob(call, job->number);
    return {Reply::Outcome::Closed};
}

} // namespace

const Service* serviceForHost(const Frame& frame, const Client& client, const std::string& host)
{
    for (const Service* service : frame.all<Service>()) {
        const auto& [name, space, labels, annotations] = service->meta;
        const std::string names = fmt::format(
            "{0}.{1} {0}.{1}.svc {0}.{1}.svc.cluster.local {0}.{1}.svc.cluster.local. {2}", name,
            space, addressOf(frame, *service));
        if ((host == name && space == client.namespaceName) || isListed(names, host)) {
            return service;
        }
    }
    return nullptr;
}

Reply sendRequest(const CommandCall& call, const Client& client, const std::string& host, int port,
                  const std::string& path)
{
    const Frame& frame = call.frame;
    const auto turn = static_cast<std::size_t>(call.shell.requestsSent++ + frame.now / 2s);
    const bool isLocal = isListed("localhost 127.0.0.1 0.0.0.0", host) ||
                         (client.pod != nullptr && host == client.pod->name);
    if (client.isOutside && !isLocal) {
        throw notSimulated(
            "a request from outside the cluster",
            "; try \"kubectl port-forward\" or \"kubectl exec POD -- curl SERVICE\"");
    }
    if (client.isOutside) {
        return askForwardedPort(call, port, path, static_cast<double>(turn));
    }
    if (isLocal) {
        return client.pod != nullptr ? noted(call, RequestPath::ToPod,
                                             askPod(frame, *client.pod, port, path, nullptr,
                                                    static_cast<double>(turn)))
                                     : Reply{Reply::Outcome::Refused};
    }
    if (const Service* service = serviceForHost(frame, client, host)) {
        return noted(call, RequestPath::ThroughService,
                     askService(frame, *service, port, path, turn));
    }
    for (const Pod& pod : frame.pods) {
        if (!pod.gone && addressOf(pod) == host) {
            return noted(call, RequestPath::ToPod,
                         askPod(frame, pod, port, path, nullptr, static_cast<double>(turn)));
        }
    }
    for (const auto& [name, image] : frame.track().images) {
        if (image.dependency == host) {
            return frame.simulator.dependenciesAway.contains(host)
                       ? Reply{Reply::Outcome::TimedOut}
                       : Reply{Reply::Outcome::Answered, 200, "[simulated] ok\n"};
        }
    }
    if (host.starts_with("10.")) {
        return {Reply::Outcome::TimedOut};
    }
    if (host.find('.') != std::string::npos && host.find(".svc") == std::string::npos &&
        !host.ends_with('.' + client.namespaceName)) {
        throw notSimulated("a host outside the cluster");
    }
    return {Reply::Outcome::UnknownHost};
}

std::vector<int> openPorts(const Frame& frame, const Pod& pod)
{
    std::set<int> ports = assumedPorts(frame, pod, serviceOf(frame, pod));
    for (std::size_t index = 0; index < pod.containers.size(); ++index) {
        const Container& spec = pod.podTemplate->containers[index];
        std::ranges::copy(frame.programOf(pod, index).image->ports,
                          std::inserter(ports, ports.end()));
        std::ranges::transform(spec.ports, std::inserter(ports, ports.end()),
                               &ContainerPort::number);
        if (spec.readinessProbe && spec.readinessProbe->port) {
            ports.insert(*spec.readinessProbe->port);
        }
    }
    std::erase_if(ports, [&](int port) {
        const std::optional<int> container = listenerOn(frame, pod, port);
        return !container || !isListening(frame, pod, *container);
    });
    return {ports.begin(), ports.end()};
}

} // namespace rollscope::kubernetes::kubectl
