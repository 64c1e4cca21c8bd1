#include "model/kubernetes/trace/event.h"

#include <algorithm>
#include <cassert>

namespace rollscope::kubernetes {
namespace {

PodCounts countOf(const Pod& pod)
{
    const PodStage stage = pod.stage();
    return {.pending = stage == PodStage::Pending,
            .starting = stage == PodStage::Starting,
            .ready = stage == PodStage::Ready,
            .available = stage == PodStage::Ready && pod.available,
            .terminating = stage == PodStage::Terminating,
            .running = pod.hasRunningContainer()};
}

/// Applies a change to a frame, with one overload per kind of change.
class Applier {
public:
    explicit Applier(Frame& frame) : m_frame(frame) {}

    void operator()(const CommandRan& change)
    {
        for (const WorkloadId id : change.command->refusedReleases) {
            m_frame.workloads[id].refusedRelease = change.command;
        }
    }

    void operator()(const GuardDecided& /*change*/) {}

    void operator()(const FaultInjected& change)
    {
        const Fault& fault = change.fault;
        switch (fault.kind) {
        case Fault::Kind::DependencyAway: m_frame.dependenciesAway.insert(fault.subject); break;
        case Fault::Kind::DependencyBack: m_frame.dependenciesAway.erase(fault.subject); break;
        case Fault::Kind::Load: m_frame.requestsPerSecond = fault.requestsPerSecond; break;
        case Fault::Kind::ImageDeleted:
            m_frame.deletedImages.insert(fault.subject);
            for (const NodeState& node : m_frame.nodes) {
                m_frame.nodes[node.id].images.erase(fault.subject);
            }
            break;
        case Fault::Kind::PodHangs:
            if (change.pod) {
                Pod& pod = m_frame.pods[*change.pod];
                statusOf(pod, pod.podTemplate->mainContainerIndex()).hung = true;
            }
            break;
        case Fault::Kind::NodeLost:
        case Fault::Kind::NodeBack: break;
        }
    }

    void operator()(const WorkloadWritten& change)
    {
        if (!change.previous) {
            m_frame.addWorkload(change.object);
        }
        Workload& workload = m_frame.workloads[change.workload];
        workload.object = change.object;
        workload.current = change.current;
        if (change.applied.isSet()) {
            workload.lastApplied = change.applied;
        }
        if (change.templateChanged) {
            workload.templateChanged = m_frame.now;
            workload.rolledOut = false;
            workload.refusedRelease.reset();
        }
    }

    void operator()(const NodeWritten& change)
    {
        if (!m_frame.nodes.contains(change.node)) {
            m_frame.addNode(change.object);
        }
        m_frame.nodes[change.node].object = change.object;
    }

    void operator()(const ObjectWritten& change)
    {
        using ServicePointer = std::shared_ptr<const Service>;
        const Object* old = m_frame.objects.findSame(change.object);
        if (const auto* service = std::get_if<ServicePointer>(old)) {
            for (const Workload& workload : m_frame.workloads) {
                std::ranges::replace(m_frame.workloads[workload.id].services, *service,
                                     std::get<ServicePointer>(change.object));
            }
        }
        m_frame.objects.put(change.object);
    }

    void operator()(const DrainChanged& change)
    {
        m_frame.nodes[change.node].draining = change.draining;
    }

    void operator()(const EvictionRefused& change)
    {
        m_frame.pods[change.pod].evictionBlocker = change.budget;
    }

    void operator()(const RevisionCreated& change)
    {
        const Revision& revision = m_frame.revisions.add(*change.revision);
        Workload& workload = m_frame.workloads[revision.owner];
        workload.revisions.push_back(revision.id);
        workload.current = revision.id;
        statusOf(workload.id).sizeAnnotations[revision.id] = change.stamp;
    }

    void operator()(const RevisionReused& change)
    {
        Revision& revision = m_frame.revisions[change.revision];
        const WorkloadObject& workload = *m_frame.workloads[revision.owner].object;
        if (change.toNumber != change.fromNumber) {
            revision.formerNumbers.push_back(change.fromNumber);
        }
        revision.number = change.toNumber;
        revision.minReady = workload.minReady;
        for (const auto& [key, value] : workload.meta.annotations) {
            revision.annotations[key] = value;
        }
    }

    void operator()(const RevisionResized& change)
    {
        Revision& revision = m_frame.revisions[change.revision];
        revision.desired = change.to;
        statusOf(revision.owner).sizeAnnotations[revision.id] = change.stamp;
    }

    void operator()(const RevisionDeleted& change)
    {
        Revision& revision = m_frame.revisions[change.revision];
        revision.deleted = true;
        statusOf(revision.owner).sizeAnnotations.erase(revision.id);
        std::erase(m_frame.workloads[revision.owner].revisions, revision.id);
    }

    void operator()(const ConditionsChanged& change)
    {
        statusOf(change.workload).conditions = change.to;
    }

    void operator()(const RolloutWaits& change)
    {
        m_frame.workloads[change.workload].wait = change.wait;
    }

    void operator()(const RolloutCompleted& change)
    {
        m_frame.workloads[change.workload].rolledOut = true;
    }

    void operator()(const PodCreated& change)
    {
        assert(change.pod == m_frame.pods.nextId());
        Pod& pod = m_frame.pods.add(
            {change.pod, change.name, change.podTemplate, change.owner, m_frame.now});
        for (const Container& container : change.podTemplate->containers) {
            pod.containers.push_back({&m_frame.track->image(container.image)});
        }
        m_frame.pendingPods.insert(pod.id);
        ++m_frame.chargedPods[pod.podTemplate.get()];
        if (pod.owner) {
            m_frame.revisions[*pod.owner].pods.push_back(pod.id);
        }
        recount(pod, {});
    }

    void operator()(const PodCreationRefused& change)
    {
        m_frame.revisions[change.revision].refusal = change.refusal;
    }

    void operator()(const NodeHealthChanged& change)
    {
        NodeState& node = m_frame.nodes[change.node];
        node.health = change.health;
        node.healthSince = m_frame.now;
    }

    /// Every other change affects one Pod, and updates the counts of its revision and workload.
    template <typename PodChange>
    void operator()(const PodChange& change)
    {
        Pod& pod = m_frame.pods[change.pod];
        const PodCounts before = countOf(pod);
        if constexpr (requires { change.container; }) {
            update(pod, statusOf(pod, change.container), change);
        } else {
            update(pod, change);
        }
        recount(pod, before);
    }

private:
    static ContainerStatus& statusOf(Pod& pod, int container)
    {
        return pod.containers[static_cast<std::size_t>(container)];
    }

    DeploymentStatus& statusOf(WorkloadId deployment)
    {
        return std::get<DeploymentStatus>(m_frame.workloads[deployment].status);
    }

    void recount(const Pod& pod, const PodCounts& before)
    {
        if (pod.owner) {
            Revision& revision = m_frame.revisions[*pod.owner];
            PodCounts difference = countOf(pod);
            difference -= before;
            revision.counts += difference;
            m_frame.workloads[revision.owner].counts += difference;
        }
    }

    void stopCharging(const Pod& pod)
    {
        const auto charged = m_frame.chargedPods.find(pod.podTemplate.get());
        if (charged != m_frame.chargedPods.end() && --charged->second == 0) {
            m_frame.chargedPods.erase(charged);
        }
    }

    void enter(ContainerStatus& container, ContainerPhase phase, Time due) const
    {
        container.phase = phase;
        container.since = m_frame.now;
        container.due = due;
    }

    void update(Pod& pod, const PodDeleted& change)
    {
        pod.deleted = m_frame.now;
        pod.gracePeriod = change.gracePeriod;
        pod.evictionBlocker.reset();
        m_frame.pendingPods.erase(pod.id);
    }

    void update(Pod& pod, const PodBound& change)
    {
        pod.node = change.node;
        pod.bound = m_frame.now;
        pod.unschedulable.reset();
        pod.mounted = pod.podTemplate->claims.empty();
        m_frame.pendingPods.erase(pod.id);
        NodeState& node = m_frame.nodes[change.node];
        node.pods.push_back(pod.id);
        node.requested += pod.podTemplate->requests;
    }

    void update(Pod& pod, const PodRemoved& /*change*/)
    {
        pod.gone = true;
        stopCharging(pod);
        if (pod.node) {
            NodeState& node = m_frame.nodes[*pod.node];
            std::erase(node.pods, pod.id);
            node.requested -= pod.podTemplate->requests;
        }
        if (pod.owner) {
            std::vector<PodId>& siblings = m_frame.revisions[*pod.owner].pods;
            assert(std::ranges::binary_search(siblings, pod.id));
            siblings.erase(std::ranges::lower_bound(siblings, pod.id));
            return;
        }
        m_frame.objects.eraseBarePod(pod.name, pod.podTemplate->namespaceName);
    }

    void update(Pod& pod, const ReadinessChanged& change) const
    {
        pod.ready = change.ready;
        pod.readySince = m_frame.now;
        pod.wasEverReady |= change.ready;
        pod.available = false;
    }

    static void update(Pod& pod, const AvailabilityChanged& change)
    {
        pod.available = change.available;
    }

    void update(Pod& pod, const PodUnschedulable& change)
    {
        pod.unschedulable = change.failure;
        // A rejected bare Pod has failed permanently. A ReplicaSet's Pod stays pending, to
        // represent the replacements that would be rejected too.
        if (pod.isRejected() && !pod.owner) {
            m_frame.pendingPods.erase(pod.id);
            stopCharging(pod);
        }
    }

    static void update(Pod& pod, const VolumeChecked& change)
    {
        pod.volumeWait = change.wait;
        pod.mounted = !change.wait;
    }

    static void update(Pod& pod, const RouteChanged& change) { pod.routed = change.routed; }

    void update(Pod& /*pod*/, ContainerStatus& container, const PullStarted& change) const
    {
        enter(container, ContainerPhase::Pulling, change.finishes);
    }

    void update(Pod& /*pod*/, ContainerStatus& container, const PullFailed& change) const
    {
        enter(container, ContainerPhase::PullBackOff, change.retry);
        ++container.failedPulls;
    }

    void update(Pod& /*pod*/, ContainerStatus& container, const ConfigMissing& change) const
    {
        enter(container, ContainerPhase::ConfigError, never);
        container.missingConfig = change.what;
    }

    void update(Pod& pod, ContainerStatus& container, const ContainerStarted& change)
    {
        const Container& spec =
            pod.podTemplate->containers[static_cast<std::size_t>(change.container)];
        const ImageBehaviour& image = *container.image;
        if (!image.exclusive.empty()) {
            container.process = Process::AwaitingLock;
        } else {
            container.process = image.modelGigabytes > 0 ? Process::Fetching : Process::Loading;
        }
        enter(container, ContainerPhase::Running,
              container.process == Process::Loading ? m_frame.now + image.startOf(spec) : never);
        container.restarts += change.isRestart ? 1 : 0;
        container.started = !spec.startupProbe;
        container.ready = container.started && !spec.readinessProbe;
        m_frame.nodes[*pod.node].images.insert(spec.image);
    }

    void update(Pod& pod, ContainerStatus& container, const ProcessChanged& change)
    {
        if (container.process == Process::AwaitingLock && change.process != container.process) {
            m_frame.locks[container.image->exclusive] = {pod.id, change.container};
        }
        container.process = change.process;
        container.listening = change.listening;
        container.due = change.due;
    }

    static void update(Pod& pod, ContainerStatus& container, const ProbeDecided& change)
    {
        if (change.kind == ProbeKind::Readiness) {
            container.ready = change.passed;
        } else if (change.kind == ProbeKind::Startup && change.passed) {
            const auto index = static_cast<std::size_t>(change.container);
            container.started = true;
            container.ready = !pod.podTemplate->containers[index].readinessProbe;
        }
    }

    static void update(Pod& /*pod*/, ContainerStatus& container, const StopBegan& change)
    {
        container.stop = change.plan;
    }

    static void update(Pod& /*pod*/, ContainerStatus& container, const SigtermSent& /*change*/)
    {
        container.signalled = true;
    }

    void update(Pod& /*pod*/, ContainerStatus& container, const ContainerExited& change)
    {
        if (container.process != Process::AwaitingLock) {
            m_frame.locks.erase(container.image->exclusive);
        }
        enter(container, change.restart ? ContainerPhase::BackOff : ContainerPhase::Finished,
              change.restart.value_or(never));
        container.lastExit = *change.exit;
        container.stop.reset();
        container.signalled = container.hung = container.listening = false;
        // A dead node reports nothing, so the API server keeps what it last heard.
        if (change.exit->cause != ExitCause::NodeLost) {
            container.ready = container.started = false;
        }
    }

    Frame& m_frame;
};

} // namespace

bool ConditionsChanged::passesDeadline() const
{
    return to.isPastDeadline() && !from.isPastDeadline();
}

void apply(Frame& frame, const Event& event)
{
    frame.now = event.at;
    std::visit(Applier(frame), event.change);
}

} // namespace rollscope::kubernetes
