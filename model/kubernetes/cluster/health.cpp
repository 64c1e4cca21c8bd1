#include "model/kubernetes/cluster/health.h"

#include "model/kubernetes/cluster/ports.h"

#include <algorithm>
#include <span>

namespace rollscope::kubernetes {
namespace {

bool lacksDependency(const Frame& frame, const Program& program)
{
    return frame.simulator.dependenciesAway.contains(program.image->dependency);
}

Answer answerOfContainer(const Frame& frame, const Pod& pod, int index)
{
    const ContainerStatus& container = pod.containers[index];
    const Program& program = frame.programOf(pod, index);
    if (!container.isRunning() || program.signalled ||
        !(frame.isSimulated() ? program.canServe() : container.ready)) {
        return Answer::Refused;
    }
    if (program.hung) {
        return Answer::Hangs;
    }
    if (lacksDependency(frame, program)) {
        return Answer::DependencyAway;
    }
    return program.image->fault == ImageFault::Errors ? Answer::Errors : Answer::Served;
}

} // namespace

ProbeCriterion probeCriterionOf(const Probe& probe, const ImageBehaviour& image)
{
    if (const auto described = image.probePaths.find(probe.path);
        described != image.probePaths.end()) {
        return described->second;
    }
    return probe.handler == Probe::Handler::TcpSocket ? ProbeCriterion::Listening
                                                      : ProbeCriterion::Loaded;
}

bool probeWouldPass(const Frame& frame, const Pod& pod, int container, ProbeKind kind)
{
    const Probe& probe = *pod.podTemplate->containers[container].probe(kind);
    const std::optional<int> probed = containerProbed(frame, pod, container, probe);
    if (!probed) {
        return false;
    }
    const Program& program = frame.programOf(pod, *probed);
    // The kernel still accepts connections for a process that hangs.
    if (!pod.containers[*probed].isRunning() ||
        (program.hung && probe.handler != Probe::Handler::TcpSocket)) {
        return false;
    }
    // A program that never becomes ready still passes its startup and liveness probes.
    if (program.process == Process::Broken && kind != ProbeKind::Readiness) {
        return true;
    }
    switch (probeCriterionOf(probe, *program.image)) {
    case ProbeCriterion::Listening: return program.listening;
    case ProbeCriterion::Loaded: return program.canServe();
    case ProbeCriterion::Warm: return program.process == Process::Warm;
    case ProbeCriterion::Dependency: return program.canServe() && !lacksDependency(frame, program);
    }
    return false;
}

ProbeFault probeFaultOf(const Frame& frame, const Pod& pod, int container, const Probe& probe)
{
    const std::optional<int> probed = containerProbed(frame, pod, container, probe);
    if (!probed || probe.handler == Probe::Handler::TcpSocket) {
        return ProbeFault::Refused;
    }
    const Program& program = frame.programOf(pod, *probed);
    if (program.hung) {
        return ProbeFault::TimedOut;
    }
    return program.listening || probe.handler == Probe::Handler::Exec ? ProbeFault::BadAnswer
                                                                      : ProbeFault::Refused;
}

Time gatePassesAt(const Frame& frame, const Pod& pod, int gate)
{
    const Duration delay = frame.track().gateDelay(pod.podTemplate->readinessGates[gate]);
    return frame.isSimulated() && pod.containersReadySince && delay != never
               ? *pod.containersReadySince + delay
               : never;
}

Time registeredAt(const TrafficSettings& traffic, const Pod& pod, Time since)
{
    const bool beganEarly =
        traffic.registration && pod.containersReadySince && pod.readySince == since;
    return std::max(since,
                    (beganEarly ? *pod.containersReadySince : since) + traffic.registrationTime());
}

Response responseOf(const Frame& frame, const Pod& pod, const Service* service)
{
    Response worst{entryContainer(frame, pod, service) ? Answer::Served : Answer::WrongPort,
                   pod.podTemplate->mainContainerIndex()};
    for (const int index : requestPath(frame, pod, service)) {
        const Answer answer = answerOfContainer(frame, pod, index);
        if (answer > worst.answer) {
            worst = {answer, index};
        }
    }
    return worst;
}

Answer requestResultOf(const Frame& frame, const Pod& pod, const Service* service)
{
    return responseOf(frame, pod, service).answer;
}

Answer requestResultOf(const Frame& frame, const Pod& pod)
{
    return requestResultOf(frame, pod, serviceOf(frame, pod));
}

const Service* serviceOf(const Frame& frame, const Pod& pod)
{
    const Service* found = nullptr;
    std::span<const std::string> unused;
    if (pod.owner) {
        const Workload& workload = frame.workloads[frame.ownerOf(pod)->owner];
        unused = workload.unusedServices;
        for (const auto& service : workload.services) {
            if (serviceSelects(*service, *pod.podTemplate) &&
                (found == nullptr ||
                 requestResultOf(frame, pod, service.get()) == Answer::WrongPort)) {
                found = service.get();
            }
        }
    }
    if (found != nullptr) {
        return found;
    }
    for (const auto& service : frame.objects.servicesSelecting(*pod.podTemplate)) {
        if (std::ranges::count(unused, service->meta.name) == 0) {
            return service.get();
        }
    }
    return nullptr;
}

bool isServing(const Frame& frame, const Pod& pod)
{
    return pod.stage() == PodStage::Ready && requestResultOf(frame, pod) == Answer::Served;
}

const Service* entryService(const Frame& frame)
{
    if (const auto atStart = frame.initial.ofKind<Service>(); !atStart.empty()) {
        // Requests keep going to that name, even once the Service has been deleted.
        for (const ObjectStore* store : {&frame.objects, &frame.deletedObjects}) {
            if (const Object* first = store->findSame(atStart.front())) {
                return std::get<std::shared_ptr<const Service>>(*first).get();
            }
        }
    }
    const std::span<const Object> services = frame.objects.ofKind<Service>();
    return services.empty() ? nullptr
                            : std::get<std::shared_ptr<const Service>>(services.front()).get();
}

bool isTrafficTarget(const Frame& frame, const Pod& pod)
{
    const Service* service = entryService(frame);
    return service != nullptr ? serviceSelects(*service, *pod.podTemplate)
                              : belongsTo(frame, pod, frame.focus);
}

} // namespace rollscope::kubernetes
