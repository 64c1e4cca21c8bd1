#include "model/cluster/health.h"

#include "model/cluster/queries.h"

#include <algorithm>

namespace rollscope {
namespace {

bool lacksDependency(const Frame& frame, const ContainerStatus& container)
{
    return frame.dependenciesAway.contains(container.image->dependency);
}

/// A container's declared ports prove nothing in Kubernetes, but they are all that a manifest
/// says of where its program listens.
bool listensOn(const Pod& pod, int port)
{
    if (const std::optional<int>& stated = pod.mainContainer().image->port) {
        return *stated == port;
    }
    std::vector<int> known;
    for (const Container& container : pod.podTemplate->containers) {
        for (const ContainerPort& declared : container.ports) {
            known.push_back(declared.number);
        }
        for (const auto kind : {ProbeKind::Startup, ProbeKind::Readiness, ProbeKind::Liveness}) {
            if (const std::optional<Probe>& probe = container.probe(kind); probe && probe->port) {
                known.push_back(*probe->port);
            }
        }
    }
    return known.empty() || std::ranges::count(known, port) > 0;
}

bool reaches(const ServicePort& port, const Pod& pod)
{
    const std::optional<int> target = targetPortOf(port, pod);
    return target && listensOn(pod, *target);
}

bool isOnWrongPort(const Frame& frame, const Pod& pod)
{
    const Service* service = frame.track->traffic ? entryService(frame) : nullptr;
    return service != nullptr && !service->ports.empty() && isTrafficTarget(frame, pod) &&
           !reaches(service->ports.front(), pod);
}

} // namespace

ProbeTest testOf(const Probe& probe, const ImageBehaviour& image)
{
    if (const auto described = image.probePaths.find(probe.path);
        described != image.probePaths.end()) {
        return described->second;
    }
    return probe.handler == Probe::Handler::TcpSocket ? ProbeTest::Listening : ProbeTest::Loaded;
}

bool probeWouldPass(const Frame& frame, const Pod& pod, int container, ProbeKind kind)
{
    const auto index = static_cast<std::size_t>(container);
    const ContainerStatus& status = pod.containers[index];
    const Probe& probe = *pod.podTemplate->containers[index].probe(kind);
    // The kernel still accepts connections for a process that hangs.
    if (!status.isRunning() || (status.hung && probe.handler != Probe::Handler::TcpSocket)) {
        return false;
    }
    // A program that runs and never serves is alive, and that is all.
    if (status.process == Process::Broken && kind != ProbeKind::Readiness) {
        return true;
    }
    switch (testOf(probe, *status.image)) {
    case ProbeTest::Listening: return status.listening;
    case ProbeTest::Loaded: return canServe(status);
    case ProbeTest::Warm: return status.process == Process::Warm;
    case ProbeTest::Dependency: return canServe(status) && !lacksDependency(frame, status);
    }
    return false;
}

Answer answerOf(const Frame& frame, const Pod& pod)
{
    const ContainerStatus& container = pod.mainContainer();
    if (!container.isRunning() || container.signalled || !canServe(container)) {
        return Answer::Refused;
    }
    if (isOnWrongPort(frame, pod)) {
        return Answer::WrongPort;
    }
    if (container.hung) {
        return Answer::Hangs;
    }
    if (lacksDependency(frame, container)) {
        return Answer::DependencyAway;
    }
    return container.image->fault == ImageFault::Errors ? Answer::Errors : Answer::Served;
}

bool isServing(const Frame& frame, const Pod& pod)
{
    return pod.stage() == PodStage::Ready && answerOf(frame, pod) == Answer::Served;
}

int servingPods(const Frame& frame, DeploymentId deployment)
{
    int serving = 0;
    for (const ReplicaSetId id : frame.deployments[deployment].replicaSets) {
        for (const PodId pod : frame.replicaSets[id].pods) {
            serving += isServing(frame, frame.pods[pod]) ? 1 : 0;
        }
    }
    return serving;
}

const Service* entryService(const Frame& frame)
{
    for (const Object& object : frame.objects) {
        if (const auto* service = std::get_if<std::shared_ptr<const Service>>(&object)) {
            return service->get();
        }
    }
    return nullptr;
}

bool isTrafficTarget(const Frame& frame, const Pod& pod)
{
    const Service* service = entryService(frame);
    return service != nullptr ? serviceSelects(*service, *pod.podTemplate)
                              : belongsTo(frame, pod, frame.focus);
}

} // namespace rollscope
