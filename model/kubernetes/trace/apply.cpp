#include "model/kubernetes/trace/event.h"

#include <algorithm>
#include <cassert>
#include <utility>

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

/// Applies a change to the simulator state. Most kinds of change do not affect it.
class SimulatorApplier {
public:
    SimulatorApplier(SimulatorState& state, const Frame& frame) : m_state(state), m_frame(frame) {}

    void operator()(const FaultInjected& change)
    {
        const Fault& fault = change.fault;
        switch (fault.kind) {
        case Fault::Kind::DependencyAway: m_state.dependenciesAway.insert(fault.subject); break;
        case Fault::Kind::DependencyBack: m_state.dependenciesAway.erase(fault.subject); break;
        case Fault::Kind::Load: m_state.requestsPerSecond = fault.requestsPerSecond; break;
        case Fault::Kind::ImageDeleted: m_state.deletedImages.insert(fault.subject); break;
        case Fault::Kind::PodHangs:
            if (change.pod) {
                const Pod& pod = m_frame.pods[*change.pod];
                programOf(pod.id, pod.podTemplate->mainContainerIndex()).hung = true;
            }
            break;
        case Fault::Kind::NodeLost:
        case Fault::Kind::NodeBack: break;
        }
    }

    void operator()(const NodeHealthChanged& change)
    {
        m_state.silentSince.erase(change.node);
        if (change.health == NodeHealth::Silent) {
            m_state.silentSince[change.node] = m_frame.now;
        }
    }

    void operator()(const PodCreated& change)
    {
        m_state.pods.add({static_cast<std::uint32_t>(m_state.programs.size())});
        const std::string_view revision =
            change.owner ? std::string_view(m_frame.revisions[*change.owner].name) : "";
        for (const Container& container : change.podTemplate->containers) {
            m_state.programs.add({&m_state.track->behaviourOf(*change.podTemplate, container,
                                                              revision, change.name)});
        }
    }

    void operator()(const ObjectWritten& change)
    {
        if (m_frame.now >= 0s && !change.isDeletion) {
            m_state.writtenObjects.insert(metadataOf(change.object).name);
        }
    }

    void operator()(const ProcessChanged& change)
    {
        Program& program = programOf(change);
        if (change.acquiresLock) {
            m_state.locks[program.image->exclusive] = change.pod;
        }
        program.process = change.process;
        program.listening = change.listening;
        program.due = change.due;
    }

    void operator()(const ContainerStarted& change)
    {
        programOf(change).process = change.process;
        programOf(change).due = change.due;
        programOf(change).postStartEnds = change.postStartEnds;
    }

    void operator()(const PostStartFinished& change) { programOf(change).postStartEnds = never; }

    void operator()(const ContainerExited& change)
    {
        Program& program = programOf(change);
        if (change.releasesLock) {
            m_state.locks.erase(program.image->exclusive);
        }
        program = {.image = program.image,
                   .due = change.restart.value_or(never),
                   .process = program.process};
    }

    void operator()(const RouteChanged& change) { m_state.pods[change.pod].routed = change.routed; }
    void operator()(const PullStarted& change) { programOf(change).due = change.finishes; }
    void operator()(const PullFailed& change) { programOf(change).due = change.retry; }
    void operator()(const ConfigMissing& change) { programOf(change).due = never; }
    void operator()(const StopBegan& change) { programOf(change).stop = change.plan; }
    void operator()(const SigtermSent& change) { programOf(change).signalled = true; }
    void operator()(const auto& /*change*/) {}

private:
    Program& programOf(PodId pod, int container)
    {
        return m_state.programs[m_state.pods[pod].firstProgram + container];
    }

    Program& programOf(const auto& change) { return programOf(change.pod, change.container); }

    SimulatorState& m_state;
    const Frame& m_frame;
};

/// Applies a change to what Kubernetes knows, with one overload per kind of change.
class Applier {
public:
    Applier(Frame& frame, EventId event) : m_frame(frame), m_event(event) {}

    void operator()(const CommandRan& change)
    {
        for (const RefusedWrite& refused : change.command->refusedWrites) {
            if (refused.release) {
                m_frame.workloads[*refused.release].refusedRelease = {change.command, &refused};
            }
        }
    }

    void operator()(const GuardDecided& /*change*/) {}

    void operator()(const FaultInjected& change)
    {
        if (change.pod) {
            m_frame.pods[*change.pod].events.any = m_event;
        }
        if (change.fault.kind == Fault::Kind::ImageDeleted) {
            for (const NodeState& node : m_frame.nodes) {
                m_frame.nodes[node.id].images.erase(change.fault.subject);
            }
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
        workload.deleted = change.isDeletion;
        if (!change.object->hasReplicaSets()) {
            for (const RevisionId id : workload.revisions) {
                m_frame.revisions[id].minReady = change.object->minReady;
            }
        }
        if (change.isDeletion) {
            workload.lastApplied = {};
        }
        if (!change.previous || !change.previous->paused) {
            workload.events.paused = m_event;
        }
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
        m_frame.nodes[change.node].deleted = change.isDeletion;
        std::erase_if(m_frame.upcomingNodes, [&](const UpcomingNode& upcoming) {
            return upcoming.object->meta.name == change.object->meta.name;
        });
    }

    void operator()(const NodeRequested& change)
    {
        m_frame.upcomingNodes.push_back(change.upcoming);
    }

    void operator()(const AutoscalerDecided& change)
    {
        m_frame.workloads[change.workload].autoscaling = change.decision;
    }

    void operator()(const ObjectWritten& change)
    {
        using ServicePointer = std::shared_ptr<const Service>;
        const Object* old = m_frame.objects.findSame(change.object);
        old = old != nullptr ? old : m_frame.deletedObjects.findSame(change.object);
        if (const auto* service = std::get_if<ServicePointer>(old)) {
            for (const Workload& workload : m_frame.workloads) {
                std::ranges::replace(m_frame.workloads[workload.id].services, *service,
                                     std::get<ServicePointer>(change.object));
            }
        }
        (change.isDeletion ? m_frame.objects : m_frame.deletedObjects).erase(change.object);
        (change.isDeletion ? m_frame.deletedObjects : m_frame.objects)
            .put(change.object, m_frame.now);
    }

    void operator()(const DrainChanged& change)
    {
        m_frame.nodes[change.node].draining = change.draining;
    }

    void operator()(const RevisionCreated& change)
    {
        const Revision& revision = m_frame.revisions.add(*change.revision);
        Workload& workload = m_frame.workloads[revision.owner];
        workload.revisions.push_back(revision.id);
        workload.current = revision.id;
        if (revision.isReplicaSet) {
            statusOf(workload.id).sizeAnnotations[revision.id] = change.sizeAnnotations;
        }
    }

    void operator()(const RevisionReused& change)
    {
        Revision& revision = m_frame.revisions[change.revision];
        const WorkloadObject& workload = *m_frame.workloads[revision.owner].object;
        if (change.toNumber != change.fromNumber) {
            revision.formerNumbers.push_back(change.fromNumber);
        }
        revision.number = change.toNumber;
        if (!revision.isReplicaSet) {
            return;
        }
        revision.minReady = workload.minReady;
        for (const auto& [key, value] : workload.meta.annotations) {
            revision.annotations[key] = value;
        }
    }

    void operator()(const RevisionResized& change)
    {
        Revision& revision = m_frame.revisions[change.revision];
        revision.desired = change.to;
        m_frame.workloads[revision.owner].events.resized = m_event;
        statusOf(revision.owner).sizeAnnotations[revision.id] = change.sizeAnnotations;
    }

    void operator()(const RevisionDeleted& change)
    {
        Revision& revision = m_frame.revisions[change.revision];
        revision.deleted = true;
        revision.desired = 0;
        if (Workload& owner = m_frame.workloads[revision.owner]; owner.current == revision.id) {
            owner.current.reset();
        }
        if (revision.isReplicaSet) {
            statusOf(revision.owner).sizeAnnotations.erase(revision.id);
        }
        std::erase(m_frame.workloads[revision.owner].revisions, revision.id);
    }

    void operator()(const ConditionsChanged& change)
    {
        statusOf(change.workload).conditions = change.to;
        if (change.to.revisionRefusal != change.from.revisionRefusal) {
            m_frame.workloads[change.workload].events.refusal = m_event;
        }
    }

    void operator()(const RolloutWaits& change)
    {
        m_frame.workloads[change.workload].wait = change.wait;
    }

    void operator()(const RevisionSettled& change)
    {
        m_frame.workloads[m_frame.revisions[change.revision].owner].status =
            StatefulSetStatus{change.revision};
    }

    void operator()(const EligibleNodesChanged& change)
    {
        Workload& workload = m_frame.workloads[change.workload];
        workload.object = withReplicas(*workload.object, change.nodes);
    }

    void operator()(const RolloutCompleted& change)
    {
        m_frame.workloads[change.workload].rolledOut = true;
    }

    void operator()(const PodCreated& change)
    {
        assert(change.pod == m_frame.pods.nextId());
        Pod& pod = m_frame.pods.add(
            {change.pod, change.name, change.podTemplate, change.owner, m_frame.now, change.slot});
        pod.containers.resize(change.podTemplate->containers.size());
        pod.gatesPassed.resize(change.podTemplate->readinessGates.size());
        pod.events.any = m_event;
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
        m_frame.revisions[change.revision].refusalEvent = m_event;
    }

    void operator()(const NodeHealthChanged& change)
    {
        NodeState& node = m_frame.nodes[change.node];
        node.healthEvent = m_event;
        if (change.health != NodeHealth::Silent) {
            node.unreachable = change.health == NodeHealth::Unreachable;
            node.healthSince = m_frame.now;
        }
    }

    /// Every other change affects one Pod, and updates the counts of its revision and workload.
    template <typename PodChange>
    void operator()(const PodChange& change)
    {
        Pod& pod = m_frame.pods[change.pod];
        const PodCounts before = countOf(pod);
        pod.events.any = m_event;
        update(pod, change);
        recount(pod, before);
    }

private:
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
            if (!revision.isReplicaSet) {
                revision.desired = revision.counts.active();
            }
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

    ContainerStatus& enter(Pod& pod, int index, ContainerPhase phase) const
    {
        ContainerStatus& container = pod.containers[index];
        container.phase = phase;
        container.since = m_frame.now;
        return container;
    }

    void nominate(Pod& pod, std::optional<NodeId> node)
    {
        if (const std::optional<NodeId> old = std::exchange(pod.nominatedNode, node)) {
            std::erase(m_frame.nominatedPods[*old], pod.id);
            if (m_frame.nominatedPods[*old].empty()) {
                m_frame.nominatedPods.erase(*old);
            }
        }
        if (node) {
            m_frame.nominatedPods[*node].push_back(pod.id);
        }
    }

    static void update(Pod& pod, const PodEdited& change) { pod.edit = change.edit; }

    static void update(Pod& pod, const EvictionRefused& change)
    {
        pod.evictionBlocker = change.budget;
    }

    void update(Pod& pod, const PodDeleted& change)
    {
        pod.deleted = m_frame.now;
        pod.events.deleted = m_event;
        pod.gracePeriod = change.gracePeriod;
        pod.evictionBlocker.reset();
        nominate(pod, std::nullopt);
        m_frame.pendingPods.erase(pod.id);
    }

    void update(Pod& pod, const PodBound& change)
    {
        pod.node = change.node;
        pod.bound = m_frame.now;
        pod.events.bound = m_event;
        pod.unschedulable.reset();
        nominate(pod, std::nullopt);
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

    void update(Pod& pod, const ContainersReadyChanged& change) const
    {
        pod.containersReadySince = change.ready ? std::optional(m_frame.now) : std::nullopt;
    }

    static void update(Pod& pod, const GatePassed& change) { pod.gatesPassed[change.gate] = true; }

    void update(Pod& pod, const ReadinessChanged& change) const
    {
        pod.ready = change.ready;
        pod.readySince = m_frame.now;
        pod.events.readiness = m_event;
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
        nominate(pod, change.nominatedNode);
        if (change.preemption) {
            for (const PodId victim : change.preemption->victims) {
                m_frame.pods[victim].isPreempted = true;
            }
            for (const PodId displaced : change.preemption->displaced) {
                nominate(m_frame.pods[displaced], std::nullopt);
            }
        }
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
        pod.claimsMounted = !change.wait;
    }

    void update(Pod& pod, const PullStarted& change) const
    {
        enter(pod, change.container, ContainerPhase::Pulling);
    }

    void update(Pod& pod, const PullFailed& change) const
    {
        ++enter(pod, change.container, ContainerPhase::PullBackOff).failedPulls;
    }

    void update(Pod& pod, const ConfigMissing& change) const
    {
        enter(pod, change.container, ContainerPhase::ConfigError).missingConfig = change.what;

        pod.containers[change.container].reportedReason = change.reportedReason;
    }

    void update(Pod& pod, const ContainerStarted& change)
    {
        ContainerStatus& container = enter(pod, change.container, ContainerPhase::Running);
        container.restarts += (change.isRestart ? 1 : 0) + change.unseenRestarts;
        container.started = change.started;
        container.ready = change.ready;
        container.inPostStart = change.postStartEnds != never;
        m_frame.nodes[*pod.node].images.insert(pod.podTemplate->containers[change.container].image);
    }

    static void update(Pod& pod, const PostStartFinished& change)
    {
        ContainerStatus& container = pod.containers[change.container];
        container.inPostStart = false;
        container.started = change.started;
        container.ready = change.ready;
    }

    static void update(Pod& pod, const ProbeDecided& change)
    {
        ContainerStatus& container = pod.containers[change.container];
        container.started = change.started;
        container.ready = change.ready;
    }

    void update(Pod& pod, const ContainerExited& change) const
    {
        ContainerStatus& container =
            enter(pod, change.container,
                  change.restart ? ContainerPhase::BackOff : ContainerPhase::Finished);
        container.lastExit = change.exit;
        container.inPostStart = false;
        if (change.isReported) {
            container.ready = container.started = false;
        }
        pod.events.exited = m_event;
    }

    void update(Pod& pod, const StopBegan& /*change*/) const { pod.events.stopBegan = m_event; }
    static void update(Pod& /*pod*/, const ProcessChanged& /*change*/) {}
    static void update(Pod& /*pod*/, const SigtermSent& /*change*/) {}
    static void update(Pod& /*pod*/, const RouteChanged& /*change*/) {}

    Frame& m_frame;
    EventId m_event;
};

} // namespace

bool ConditionsChanged::passesDeadline() const
{
    return to.isPastDeadline() && !from.isPastDeadline();
}

void apply(Frame& frame, const Event& event)
{
    frame.now = event.at;
    // The events that set up the cluster before t = 0 are not kept.
    std::visit(Applier(frame, event.at < 0s ? noEvent : event.id), event.change);
    if (frame.isSimulated()) {
        std::visit(SimulatorApplier(frame.simulator, frame), event.change);
    }
}

} // namespace rollscope::kubernetes
