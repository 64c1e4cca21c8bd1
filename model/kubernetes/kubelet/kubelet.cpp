#include "model/kubernetes/kubelet/kubelet.h"

#include "model/kubernetes/cluster/frame.h"

#include <algorithm>

namespace rollscope::kubernetes {
namespace {

Container::Role roleOf(const Pod& pod, std::size_t index)
{
    return pod.podTemplate->containers[index].role;
}

/// Whether the containers after this one must wait for it.
bool blocksLaterContainers(const Pod& pod, std::size_t index)
{
    const ContainerStatus& container = pod.containers[index];
    switch (roleOf(pod, index)) {
    case Container::Role::Init:
        return !container.lastExit || container.lastExit->cause != ExitCause::Completed;
    case Container::Role::Sidecar:
        return !container.started && pod.mainContainer().phase == ContainerPhase::NotStarted;
    case Container::Role::Main: break;
    }
    return container.isBeingStarted() && index + 1 < pod.containers.size() &&
           pod.containers[index + 1].phase == ContainerPhase::NotStarted;
}

/// A deletion does not interrupt a pull or a postStart hook.
bool isBeingStarted(const Pod& pod)
{
    return !pod.gone && std::ranges::any_of(pod.containers, &ContainerStatus::isBeingStarted);
}

/// A deleted Pod's containers are not started or retried.
bool stillChanges(const Pod& pod, std::size_t index)
{
    const ContainerStatus& container = pod.containers[index];
    return container.isRunning() || container.phase == ContainerPhase::Finished ||
           (container.phase == ContainerPhase::Pulling && !pod.gone);
}

bool areAllReady(const Pod& pod)
{
    for (std::size_t index = 0; index < pod.containers.size(); ++index) {
        const ContainerStatus& container = pod.containers[index];
        if (roleOf(pod, index) != Container::Role::Init &&
            !((container.isRunning() || pod.deleted) && container.ready)) {
            return false;
        }
    }
    return true;
}

bool isBlocked(const Frame& frame, const Pod& pod)
{
    return pod.volumeWait || awaitsLock(frame, pod) ||
           std::ranges::count(pod.containers, ContainerPhase::ConfigError,
                              &ContainerStatus::phase) > 0;
}

/// A forced deletion removes the object while its containers still run.
bool needsKubelet(const Pod& pod)
{
    return !pod.gone || pod.hasRunningContainer();
}

bool keepsRetrying(const Pod& pod)
{
    return !pod.deleted && std::ranges::any_of(pod.containers, [](const auto& container) {
        return container.restarts > 0 || container.phase == ContainerPhase::BackOff ||
               container.phase == ContainerPhase::PullBackOff;
    });
}

} // namespace

void Kubelet::notice(const Event& event)
{
    if (const auto* bound = event.as<PodBound>()) {
        sim().wake(WorkKind::Pod, bound->pod);
    } else if (const auto* deleted = event.as<PodDeleted>()) {
        sim().wake(WorkKind::Pod, deleted->pod);
    } else if (const auto* checked = event.as<VolumeChecked>()) {
        if (!checked->wait) {
            m_withVolumes.insert(checked->pod);
        }
    } else if (const auto* passed = event.as<GatePassed>()) {
        sim().wake(WorkKind::Pod, passed->pod);
    } else if (const auto* health = event.as<NodeHealthChanged>()) {
        sim().chargeWork(m_workers.size());
        for (const auto& [pod, workers] : m_workers) {
            if (frame().pods[pod].node == health->node) {
                sim().wake(WorkKind::Pod, pod);
            }
        }
    } else if (event.as<FaultInjected>() != nullptr) {
        for (auto& [pod, workers] : m_workers) {
            std::ranges::for_each(workers, &ContainerWorker::finishProbes);
            sim().wake(WorkKind::Pod, pod);
        }
    } else if (event.as<ContainerExited>() != nullptr || event.as<PodRemoved>() != nullptr ||
               event.as<ObjectWritten>() != nullptr) {
        sim().chargeWork(10 * m_blocked.size());
        for (const PodId pod : m_blocked) {
            sim().wake(WorkKind::Pod, pod);
        }
    }
}

void Kubelet::act()
{
    for (auto due = sim().takeDue<PodId>(WorkKind::Pod); !due.empty();
         due = sim().takeDue<PodId>(WorkKind::Pod)) {
        // Sync deleted Pods first, so that the others can use what they release.
        std::ranges::stable_partition(due, [&](PodId id) { return !frame().pods[id].isActive(); });
        for (const PodId id : due) {
            sync(frame().pods[id]);
        }
    }
}

void Kubelet::storeProbeResults()
{
    for (auto& [pod, workers] : m_workers) {
        std::ranges::for_each(workers, &ContainerWorker::finishProbes);
    }
    sim().trace().setProbes(std::move(m_probes));
}

std::vector<ProbeRun> Kubelet::probesSoFar(const ProbeKey& key) const
{
    const auto logged = m_probes.find(key);
    if (logged == m_probes.end()) {
        return {};
    }
    std::vector<ProbeRun> runs = logged->second;
    const auto& [pod, container, kind] = key;
    if (const auto workers = m_workers.find(pod); workers != m_workers.end()) {
        const Prober* prober = workers->second[container].runningProber(kind);
        if (prober != nullptr && prober->uncountedProbesBefore(now() + 1ms).count > 0) {
            runs.push_back(prober->uncountedProbesBefore(now() + 1ms));
        }
    }
    return runs;
}

void Kubelet::sync(const Pod& pod)
{
    sim().chargeWork(10);
    Workers& workers = m_workers[pod.id];
    while (workers.size() < pod.containers.size()) {
        workers.emplace_back(sim(), m_downloads, m_probes, pod.id,
                             static_cast<int>(workers.size()));
    }
    m_blocked.erase(pod.id);
    std::size_t before = 0;
    do {
        before = sim().recorded();
        if (needsKubelet(pod)) {
            step(pod, workers);
        }
    } while (sim().recorded() != before);

    planNextSync(pod, workers);
    if (!needsKubelet(pod)) {
        m_workers.erase(pod.id);
        m_withVolumes.erase(pod.id);
    }
}

void Kubelet::step(const Pod& pod, Workers& workers)
{
    const bool nodeIsLost = pod.node && frame().isDown(*pod.node);
    if (nodeIsLost) {
        for (std::size_t index = 0; index < workers.size(); ++index) {
            if (pod.containers[index].isRunning()) {
                workers[index].exit(ExitCause::NodeLost);
            }
        }
    }
    if (pod.deleted && pod.gracePeriod == 0s && !pod.gone) {
        sim().record(PodRemoved{pod.id});
    } else if (nodeIsLost) {
        // A failed node never confirms that a Pod has stopped, so a deleted Pod stays Terminating.
        return;
    } else if (pod.deleted) {
        stepTerminating(pod, workers);
    } else if (!pod.hasVolumes()) {
        mountVolumes(pod);
    } else {
        stepRunning(pod, workers);
    }
}

void Kubelet::stepRunning(const Pod& pod, Workers& workers)
{
    for (std::size_t index = 0; index < workers.size(); ++index) {
        workers[index].step();
        if (blocksLaterContainers(pod, index)) {
            break;
        }
    }
    updateReadiness(pod);
}

/// Mirrors GeneratePodReadyCondition.
void Kubelet::updateReadiness(const Pod& pod)
{
    const bool containersReady = areAllReady(pod);
    if (containersReady && !pod.gatesPassed.empty() && !pod.containersReadySince) {
        const bool awaitsGate =
            !pod.deleted && pod.awaitedGate() && frame().track().gateDelay(*pod.podTemplate) > 0s;
        sim().record(ContainersReadyChanged{pod.id, true, awaitsGate});
    }
    if (const bool ready = containersReady && !pod.awaitedGate(); ready != pod.ready) {
        sim().record(ReadinessChanged{pod.id, ready});
    }
    if (!containersReady && pod.containersReadySince) {
        sim().record(ContainersReadyChanged{pod.id, false});
    }
}

/// Every preStop hook starts at once. A sidecar's SIGTERM then waits for the main containers and
/// for the sidecars after it (terminationOrdering).
void Kubelet::stepTerminating(const Pod& pod, Workers& workers)
{
    if (isBeingStarted(pod)) {
        finishStarting(pod, workers);
        return;
    }
    if (!pod.hasRunningContainer()) {
        sim().record(PodRemoved{pod.id});
        return;
    }
    Time turn = now();
    for (std::size_t index = workers.size(); index-- > 0;) {
        const ContainerStatus& container = pod.containers[index];
        if (container.isRunning() && !frame().programOf(pod, index).stop) {
            workers[index].beginStop(pod.gracePeriod, turn);
        } else if (stillChanges(pod, index)) {
            workers[index].step();
        }
        if (container.isRunning() && roleOf(pod, index) != Container::Role::Init) {
            turn = std::max(turn, workers[index].exitTime());
        }
    }
    if (!pod.gone && pod.hasRunningContainer()) {
        updateReadiness(pod);
    }
}

/// The sync that was under way at the deletion runs to its end, and starts all main containers.
void Kubelet::finishStarting(const Pod& pod, Workers& workers)
{
    bool startsNext = false;
    for (std::size_t index = 0; index < workers.size(); ++index) {
        const ContainerStatus& container = pod.containers[index];
        const bool isNext = startsNext && container.phase == ContainerPhase::NotStarted;
        const bool wasStarting = isNext || container.isBeingStarted();
        if (isNext || stillChanges(pod, index)) {
            workers[index].step();
        }
        startsNext = wasStarting && !container.isBeingStarted() &&
                     roleOf(pod, index) == Container::Role::Main;
    }
}

/// A ReadWriteOnce volume is attached to one node at a time, and shared by the Pods there. The
/// scheduler guards a ReadWriteOncePod one, but does not see a Pod that was deleted by force.
void Kubelet::mountVolumes(const Pod& pod)
{
    const PodTemplate& podTemplate = *pod.podTemplate;
    std::optional<VolumeWait> wait;
    for (const std::string& name : podTemplate.claims) {
        const auto* claim = frame().find<VolumeClaim>(name, podTemplate.namespaceName);
        if (claim == nullptr || claim->access == VolumeClaim::Access::ManyNodes) {
            continue;
        }
        sim().chargeWork(m_withVolumes.size());
        for (const PodId id : m_withVolumes) {
            const Pod& other = frame().pods[id];
            if (!wait && (other.node != pod.node || claim->access == VolumeClaim::Access::OnePod) &&
                other.podTemplate->namespaceName == podTemplate.namespaceName &&
                std::ranges::count(other.podTemplate->claims, name) > 0) {
                wait = {name, id};
            }
        }
    }

    if (!wait || wait != pod.volumeWait) {
        sim().record(VolumeChecked{pod.id, wait});
    }
}

void Kubelet::planNextSync(const Pod& pod, const Workers& workers)
{
    Time due = never;
    if (needsKubelet(pod) && !frame().isDown(*pod.node)) {
        for (std::size_t index = 0; index < workers.size(); ++index) {
            if (!pod.deleted || stillChanges(pod, index)) {
                due = std::min(due, workers[index].nextDue());
            }
            if (!pod.deleted && blocksLaterContainers(pod, index)) {
                break;
            }
        }
        if (!pod.deleted && isBlocked(frame(), pod)) {
            m_blocked.insert(pod.id);
        }
    }
    sim().workQueue().set(WorkKind::Pod, pod.id, due,
                          keepsRetrying(pod) ? Recurrence::Endless : Recurrence::Finite);
}

} // namespace rollscope::kubernetes
