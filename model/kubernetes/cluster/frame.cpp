#include "model/kubernetes/cluster/frame.h"

#include <algorithm>

namespace rollscope::kubernetes {

Amount NodeState::used(std::string_view resource) const
{
    return resource == podsResource ? std::ssize(pods) : requested.of(resource);
}

Amount NodeState::free(std::string_view resource) const
{
    return object->allocatable.of(resource) - used(resource);
}

void Frame::addNode(const std::shared_ptr<const Node>& object)
{
    nodeNames.add(nodes.nextId(), object->meta.name);
    nodes.add({.id = nodes.nextId(), .object = object, .created = now});
}

void Frame::addWorkload(const std::shared_ptr<const WorkloadObject>& object)
{
    workloadNames.add(workloads.nextId(), object->meta.name, object->meta.namespaceName,
                      object->kind());
    Workload& added = workloads.add({.id = workloads.nextId(), .object = object});
    added.initialTemplate = now < 0s ? object->podTemplate : nullptr;
    if (object->hasReplicaSets()) {
        added.status = DeploymentStatus();
    } else if (object->as<StatefulSet>() != nullptr) {
        added.status = StatefulSetStatus();
    }
}

const Track& Frame::track() const
{
    static const Track none;
    return simulator.track ? *simulator.track : none;
}

const Program& Frame::programOf(const Pod& pod, std::size_t container) const
{
    static const Program unknown{.image = &Frame().track().defaultImage,
                                 .process = Process::Unknown};
    return isSimulated() ? simulator.programs[simulator.pods[pod.id].firstProgram + container]
                         : unknown;
}

const Program& Frame::mainProgramOf(const Pod& pod) const
{
    return programOf(pod, pod.podTemplate->mainContainerIndex());
}

bool Frame::isDown(NodeId node) const
{
    return nodes[node].unreachable || simulator.silentSince.contains(node);
}

const NodeState* Frame::findNode(std::string_view name) const
{
    const std::optional<NodeId> id = nodeNames.find(name);
    return id ? &nodes[*id] : nullptr;
}

const Workload* Frame::findWorkload(std::string_view name, std::string_view namespaceName) const
{
    const std::size_t slash = name.find('/');
    const std::optional<WorkloadId> id =
        slash == std::string_view::npos || slash == 0
            ? workloadNames.find(name, namespaceName)
            : workloadNames.find(name.substr(slash + 1), namespaceName, name.substr(0, slash));
    return id ? &workloads[*id] : nullptr;
}

const Workload* Frame::findWorkload(const WorkloadObject& version) const
{
    const std::optional<WorkloadId> id =
        workloadNames.find(version.meta.name, version.meta.namespaceName, version.kind());
    return id ? &workloads[*id] : nullptr;
}

const Workload* Frame::findTarget(const Autoscaler& autoscaler) const
{
    return findWorkload(autoscaler.targetKind + '/' + autoscaler.target,
                        autoscaler.meta.namespaceName);
}

const Revision* Frame::ownerOf(const Pod& pod) const
{
    return pod.owner ? &revisions[*pod.owner] : nullptr;
}

bool belongsTo(const Frame& frame, const Pod& pod, WorkloadId workload)
{
    return pod.owner && frame.ownerOf(pod)->owner == workload;
}

bool awaitsLock(const Frame& frame, const Pod& pod)
{
    for (std::size_t index = 0; index < pod.containers.size(); ++index) {
        if (pod.containers[index].isRunning() &&
            frame.programOf(pod, index).process == Process::AwaitingLock) {
            return true;
        }
    }
    return false;
}

bool awaitsUnsetGate(const Frame& frame, const Pod& pod)
{
    return pod.containersReadySince && frame.track().gateDelay(*pod.podTemplate) == never;
}

bool isFailing(const Frame& frame, const Pod& pod)
{
    if (pod.stage() != PodStage::Starting) {
        return false;
    }
    for (std::size_t index = 0; index < pod.containers.size(); ++index) {
        const ContainerStatus& container = pod.containers[index];
        const Program& program = frame.programOf(pod, index);
        const bool exitedBadly = container.lastExit && !container.ready &&
                                 container.lastExit->cause != ExitCause::Completed;
        if (exitedBadly || container.phase == ContainerPhase::PullBackOff ||
            container.phase == ContainerPhase::ConfigError ||
            (container.isRunning() && (program.hung || program.process == Process::Broken))) {
            return true;
        }
    }
    return pod.wasEverReady || awaitsUnsetGate(frame, pod);
}

bool hasFailingPod(const Frame& frame)
{
    return std::ranges::any_of(frame.pods, [&](const Pod& pod) { return isFailing(frame, pod); });
}

std::optional<int> targetPortOf(const ServicePort& port, const Pod& pod)
{
    if (const int* number = std::get_if<int>(&port.targetPort)) {
        return *number;
    }
    for (const Container& container : pod.podTemplate->containers) {
        const auto named = std::ranges::find(
            container.ports, std::get<std::string>(port.targetPort), &ContainerPort::name);
        if (named != container.ports.end() && named->protocol == port.protocol) {
            return named->number;
        }
    }
    return std::nullopt;
}

std::vector<const Pod*> podsOf(const Frame& frame, const Workload& workload)
{
    std::vector<const Pod*> pods;
    pods.reserve(static_cast<std::size_t>(workload.counts.existing()));
    std::vector<RevisionId> ids = workload.revisions;
    std::ranges::copy(deletedRevisionsWithPods(frame, workload), std::back_inserter(ids));
    for (const RevisionId id : ids) {
        for (const PodId pod : frame.revisions[id].pods) {
            pods.push_back(&frame.pods[pod]);
        }
    }
    return pods;
}

std::vector<RevisionId> revisionsByNumber(const Frame& frame, const Workload& workload)
{
    std::vector<RevisionId> ids = workload.revisions;
    std::ranges::stable_sort(ids, {}, [&](RevisionId id) { return frame.revisions[id].number; });
    return ids;
}

int latestRevisionNumber(const Frame& frame, const Workload& workload)
{
    int latest = 0;
    for (const RevisionId id : workload.revisions) {
        latest = std::max(latest, frame.revisions[id].number);
    }
    return latest;
}

std::vector<RevisionId> deletedRevisionsWithPods(const Frame& frame, const Workload& workload)
{
    int missing = workload.counts.terminating;
    for (const RevisionId id : workload.revisions) {
        missing -= frame.revisions[id].counts.terminating;
    }
    std::vector<RevisionId> ids;
    if (missing > 0) {
        for (const Revision& set : frame.revisions) {
            if (set.owner == workload.id && set.deleted && set.counts.terminating > 0) {
                ids.push_back(set.id);
            }
        }
    }
    return ids;
}

StopPlan planStop(const Container& spec, const Program& program, Time began, Duration grace,
                  Time turn)
{
    // However long preStop takes, the process gets this much time after SIGTERM.
    constexpr Duration shortestGrace = 2s;
    StopPlan plan{.began = began, .preStop = std::min(program.image->preStopOf(spec), grace)};
    plan.sigterm = began + plan.preStop;
    if (spec.role == Container::Role::Sidecar) {
        plan.sigterm = std::clamp(turn, plan.sigterm, began + grace);
    }
    plan.sigkill = std::max(began + grace, plan.sigterm + shortestGrace);
    plan.unforcedExit = program.hung ? never : plan.sigterm + program.image->drain;
    return plan;
}

Time expectedExit(const Frame& frame, const Pod& pod)
{
    if (!frame.isSimulated() || !pod.deleted || (pod.node && frame.isDown(*pod.node))) {
        return never;
    }
    // A pull or a postStart under way finishes first, and the remaining main containers start.
    const std::vector<Container>& specs = pod.podTemplate->containers;
    std::vector<bool> runs;
    Time began = frame.now;
    bool startsRest = false;
    for (std::size_t index = 0; index < specs.size(); ++index) {
        const ContainerStatus& status = pod.containers[index];
        const Program& program = frame.programOf(pod, index);
        const bool isNext = startsRest && status.phase == ContainerPhase::NotStarted;
        if (status.inPostStart) {
            began = std::max(began, program.postStartEnds);
        } else if (status.isBeingStarted()) {
            began = std::max(began, program.due) + specs[index].postStart;
        } else if (isNext) {
            const bool isPulled = frame.nodes[*pod.node].images.contains(specs[index].image);
            began += (isPulled ? 0s : program.image->pull) + specs[index].postStart;
        }
        runs.push_back(status.isRunning() || status.isBeingStarted() || isNext);
        startsRest |= status.isBeingStarted() && specs[index].role == Container::Role::Main;
    }
    Time exit = frame.now;
    Time turn = frame.now;
    for (std::size_t index = specs.size(); index-- > 0;) {
        const Program& program = frame.programOf(pod, index);
        if (runs[index]) {
            const StopPlan plan = planStop(specs[index], program, began, pod.gracePeriod, turn);
            exit = std::max(exit, program.stop.value_or(plan).exit());
            turn = specs[index].role == Container::Role::Init
                       ? turn
                       : std::max(turn, program.stop.value_or(plan).exit());
        }
    }
    return exit;
}

} // namespace rollscope::kubernetes
