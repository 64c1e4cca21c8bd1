#include "model/kubernetes/cluster/ports.h"

#include "model/kubernetes/api/pod_template.h"

#include <algorithm>
#include <array>

namespace rollscope::kubernetes {
namespace {

/// Whether a port's name says that it is for operators, and not for the program's users.
bool isOperationsPort(std::string_view name)
{
    constexpr std::array words{"metric", "prom",   "monitor", "telemetry", "stats",    "exporter",
                               "health", "probe",  "ready",   "readiness", "liveness", "status",
                               "admin",  "manage", "mgmt",    "debug",     "pprof",    "jmx"};
    return std::ranges::any_of(
        words, [&](std::string_view word) { return name.find(word) != std::string_view::npos; });
}

bool declaresPort(const Container& container, int port)
{
    return std::ranges::count(container.ports, port, &ContainerPort::number) > 0;
}

bool probesPort(const Container& container, int port)
{
    return std::ranges::any_of(
        std::array{ProbeKind::Startup, ProbeKind::Readiness, ProbeKind::Liveness},
        [&](ProbeKind kind) {
            return container.probe(kind) && container.probe(kind)->port == port;
        });
}

/// The container most likely to listen on a port. `preferred` wins a tie.
std::optional<int> containerOnPort(const Frame& frame, const Pod& pod, int port, int preferred)
{
    enum class Claim { None, Probed, Declared, StatedByImage };
    const auto claimOf = [&](int index) {
        const Container& spec = pod.podTemplate->containers[index];
        const std::vector<int>& stated = frame.programOf(pod, index).image->ports;
        if (spec.role == Container::Role::Init) {
            return Claim::None;
        }
        if (!stated.empty()) {
            return std::ranges::count(stated, port) > 0 ? Claim::StatedByImage : Claim::None;
        }
        if (declaresPort(spec, port)) {
            return Claim::Declared;
        }
        return probesPort(spec, port) ? Claim::Probed : Claim::None;
    };
    int best = preferred;
    for (int index = 0; index < std::ssize(pod.containers); ++index) {
        best = claimOf(index) > claimOf(best) ? index : best;
    }
    return claimOf(best) == Claim::None ? std::nullopt : std::optional(best);
}

/// Whether a container seems to take requests on a port that it both declares and probes for
/// readiness.
bool probesRequestPort(const Container& container)
{
    const std::optional<Probe>& probe = container.readinessProbe;
    return probe && std::ranges::any_of(container.ports, [&](const ContainerPort& port) {
               return !isOperationsPort(port.name) && probe->port == port.number;
           });
}

/// The request ports of the Service that led, at t = 0, to a port that the Pod's workload
/// declared or probed. Nothing if the Service or the workload did not exist then.
std::optional<std::set<int>> matchedAtStart(const Frame& frame, const Pod& pod,
                                            const Service& service)
{
    if (!pod.owner) {
        return std::nullopt;
    }
    const auto& podTemplate = frame.workloads[frame.ownerOf(pod)->owner].initialTemplate;
    const auto* first = frame.initial.find<Service>(service.meta.name, service.meta.namespaceName);
    if (first == nullptr || podTemplate == nullptr) {
        return std::nullopt;
    }
    std::set<int> matched;
    for (const ServicePort* port : requestPortsOf(*first)) {
        const std::optional<int> target = targetPortOf(*port, {.podTemplate = podTemplate});
        if (target && std::ranges::any_of(podTemplate->containers, [&](const Container& spec) {
                return declaresPort(spec, *target) || probesPort(spec, *target);
            })) {
            matched.insert(port->port);
        }
    }
    return matched;
}

/// Whether there is evidence that the first container listens on another port than the Service's
/// target. A Service whose ports did not match at t = 0 either is taken to work, since the
/// container may declare only a management port. A scenario with `traffic` is taken to name the
/// real port.
bool listensElsewhere(const Frame& frame, const Pod& pod, const Service& service, int servicePort)
{
    const Container& main = pod.podTemplate->mainContainer();
    const bool namesRequestPort =
        main.ports.empty()
            ? main.readinessProbe && main.readinessProbe->port
            : !std::ranges::all_of(main.ports, isOperationsPort, &ContainerPort::name);
    if (!frame.mainProgramOf(pod).image->ports.empty() ||
        (namesRequestPort && frame.track().traffic)) {
        return true;
    }
    if (!namesRequestPort) {
        return false;
    }
    const std::optional<std::set<int>> matched = matchedAtStart(frame, pod, service);
    if (matched && matched->empty()) {
        return false;
    }
    return probesRequestPort(main) || (matched && matched->contains(servicePort));
}

} // namespace

bool namesUnknownPort(const Probe& probe)
{
    return probe.handler != Probe::Handler::Exec && !probe.port;
}

const Value& writtenPortOf(const Container& container, ProbeKind kind)
{
    const Value& probe = container.tree[probeField(kind)];
    return probe[probe["httpGet"].isSet() ? "httpGet"
                 : probe["grpc"].isSet()  ? "grpc"
                                          : "tcpSocket"]["port"];
}

std::optional<int> containerProbed(const Frame& frame, const Pod& pod, int container,
                                   const Probe& probe)
{
    if (probe.handler == Probe::Handler::Exec) {
        return container;
    }
    return probe.port ? containerOnPort(frame, pod, *probe.port, container) : std::nullopt;
}

std::optional<ProbeKind> probeOnWrongPort(const Frame& frame, const Pod& pod, int container)
{
    for (const ProbeKind kind : {ProbeKind::Startup, ProbeKind::Liveness, ProbeKind::Readiness}) {
        const std::optional<Probe>& probe = pod.podTemplate->containers[container].probe(kind);
        if (probe && !containerProbed(frame, pod, container, *probe) &&
            (kind != ProbeKind::Liveness || !namesUnknownPort(*probe))) {
            return kind;
        }
    }
    return std::nullopt;
}

std::vector<const ServicePort*> requestPortsOf(const Service& service)
{
    const auto isForOperations = [](const ServicePort& port) {
        const auto* target = std::get_if<std::string>(&port.targetPort);
        return isOperationsPort(port.name) || (target != nullptr && isOperationsPort(*target));
    };
    const bool hasNoOthers = std::ranges::all_of(service.ports, isForOperations);
    std::vector<const ServicePort*> ports;
    for (const ServicePort& port : service.ports) {
        if (hasNoOthers || !isForOperations(port)) {
            ports.push_back(&port);
        }
    }
    return ports;
}

std::optional<int> entryContainer(const Frame& frame, const Pod& pod, const Service* service)
{
    const int main = pod.podTemplate->mainContainerIndex();
    if (service == nullptr || service->ports.empty()) {
        return main;
    }
    bool mayListen = false;
    for (const ServicePort* port : requestPortsOf(*service)) {
        if (const std::optional<int> target = targetPortOf(*port, pod)) {
            if (const std::optional<int> container = containerOnPort(frame, pod, *target, main)) {
                return container;
            }
            mayListen = mayListen || !listensElsewhere(frame, pod, *service, port->port);
        }
    }
    return mayListen ? std::optional(main) : std::nullopt;
}

std::set<int> assumedPorts(const Frame& frame, const Pod& pod, const Service* service)
{
    std::set<int> ports;
    if (service != nullptr && entryContainer(frame, pod, service)) {
        for (const ServicePort* port : requestPortsOf(*service)) {
            const std::optional<int> target = targetPortOf(*port, pod);
            if (target && containerOnPort(frame, pod, *target, 0)) {
                ports.clear();
                break;
            }
            if (target) {
                ports.insert(*target);
            }
        }
    }
    for (int index = 0; index < std::ssize(pod.containers); ++index) {
        const Container& spec = pod.podTemplate->containers[index];
        if (spec.ports.empty() || !frame.programOf(pod, index).image->ports.empty()) {
            continue;
        }
        for (const auto* probe : {&spec.startupProbe, &spec.readinessProbe, &spec.livenessProbe}) {
            const std::optional<int> port = probe->has_value() ? (*probe)->port : std::nullopt;
            if (port && !declaresPort(spec, *port) &&
                containerOnPort(frame, pod, *port, index) == index) {
                ports.insert(*port);
            }
        }
    }
    return ports;
}

std::vector<int> requestPath(const Frame& frame, const Pod& pod, const Service* service)
{
    const std::vector<Container>& specs = pod.podTemplate->containers;
    const int main = pod.podTemplate->mainContainerIndex();
    std::vector<int> path{entryContainer(frame, pod, service).value_or(main)};
    const auto add = [&](int index) {
        if (std::ranges::count(path, index) == 0) {
            path.push_back(index);
        }
    };
    add(main);
    // NOLINTNEXTLINE(modernize-loop-convert): the path grows as it is walked
    for (std::size_t step = 0; step < path.size(); ++step) {
        for (const std::string& name : frame.programOf(pod, path[step]).image->needs) {
            const auto needed = std::ranges::find(specs, name, &Container::name);
            if (needed != specs.end() && needed->role != Container::Role::Init) {
                add(static_cast<int>(needed - specs.begin()));
            }
        }
    }
    return path;
}

} // namespace rollscope::kubernetes
