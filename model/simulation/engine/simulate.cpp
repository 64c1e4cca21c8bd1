#include "model/simulation/engine/simulate.h"

#include "model/base/limits.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/controllers/daemon_set_controller.h"
#include "model/kubernetes/controllers/deployment_controller.h"
#include "model/kubernetes/controllers/drainer.h"
#include "model/kubernetes/controllers/horizontal_autoscaler.h"
#include "model/kubernetes/controllers/node_autoscaler.h"
#include "model/kubernetes/controllers/node_controller.h"
#include "model/kubernetes/controllers/readiness_gates.h"
#include "model/kubernetes/controllers/replica_set_controller.h"
#include "model/kubernetes/controllers/scheduling_queue.h"
#include "model/kubernetes/controllers/stateful_set_controller.h"
#include "model/kubernetes/kubelet/kubelet.h"
#include "model/kubernetes/runtime/simulation.h"
#include "model/simulation/engine/api_server.h"
#include "model/simulation/engine/gateway.h"
#include "model/simulation/engine/guards.h"
#include "model/simulation/engine/observed_cluster.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::simulation {
namespace {

/// Plays the scenario's kubectl lines and faults when their time comes.
class ScriptPlayer {
public:
    ScriptPlayer(Simulation& simulation, ApiServer& api);

    /// Plays one entry that is due. False if none is.
    bool playNext(const std::function<void()>& settle);

private:
    void scheduleNext();
    void injectFault(const Fault& fault, const Place& place);

    Simulation& m_simulation;
    ApiServer& m_api;
    std::size_t m_next = 0;
};

/// The Pod of that name, or the oldest Ready Pod of the workload of that name.
std::optional<PodId> podToHang(const Frame& frame, const std::string& subject)
{
    const Workload* workload = frame.findWorkload(subject);
    for (const Pod& pod : frame.pods) {
        const bool isReadyReplica = workload != nullptr && belongsTo(frame, pod, workload->id) &&
                                    pod.stage() == PodStage::Ready;
        if ((pod.name == subject || isReadyReplica) && pod.mainContainer().isRunning() &&
            !frame.mainProgramOf(pod).hung) {
            return pod.id;
        }
    }
    return std::nullopt;
}

ScriptPlayer::ScriptPlayer(Simulation& simulation, ApiServer& api)
    : m_simulation(simulation), m_api(api)
{
    scheduleNext();
}

bool ScriptPlayer::playNext(const std::function<void()>& settle)
{
    if (m_simulation.takeDue<int>(WorkKind::Script).empty()) {
        return false;
    }
    const ScriptEntry& entry = m_simulation.frame().track().script[m_next++];
    if (const auto* line = std::get_if<KubectlLine>(&entry.action)) {
        m_api.run(line->text, entry.place, settle);
    } else {
        injectFault(std::get<Fault>(entry.action), entry.place);
    }
    scheduleNext();
    return true;
}

void ScriptPlayer::scheduleNext()
{
    const std::vector<ScriptEntry>& script = m_simulation.frame().track().script;
    if (m_next < script.size()) {
        m_simulation.workQueue().set(WorkKind::Script, 0, script[m_next].at);
    }
}

void ScriptPlayer::injectFault(const Fault& fault, const Place& place)
{
    const Frame& frame = m_simulation.frame();
    m_simulation.chargeWork(frame.pods.size() + frame.nodes.size());
    const bool hangs = fault.kind == Fault::Kind::PodHangs;
    const EventId struck = m_simulation.record(
        FaultInjected{fault, hangs ? podToHang(frame, fault.subject) : std::nullopt, place});

    const bool isLost = fault.kind == Fault::Kind::NodeLost;
    if (isLost || fault.kind == Fault::Kind::NodeBack) {
        const NodeState* node = frame.findNode(fault.subject);
        if (node != nullptr && isLost != frame.isDown(node->id)) {
            m_simulation.record(
                NodeHealthChanged{node->id, isLost ? NodeHealth::Silent : NodeHealth::Healthy},
                struck);
        }
    }
}

constexpr Duration idleTail = 60s;
constexpr Duration longestFailingTail = 3600s;
constexpr Duration failingTailWithoutDeadline = 600s;

/// Runs the components in the order that docs/model.md states.
class Engine {
public:
    Engine(const std::shared_ptr<const Track>& track, const std::stop_token& stop)
        : m_track(*track), m_sim(track, stop)
    {
    }

    Trace run(std::atomic<Time>* reached) &&
    {
        playPrologue();

        if (m_track.isRecorded) {
            m_observed->replay();
            return std::move(m_sim.trace());
        }
        for (Time instant = 0s; instant != never; instant = nextInstant()) {
            advanceTo(instant);
            playInstant();
            if (reached != nullptr) {
                *reached = instant;
            }
        }
        advanceTo(m_track.until.value_or(m_endTime.value_or(m_sim.now())));
        m_kubelet.storeProbeResults();
        m_gateway.finish();
        return std::move(m_sim.trace());
    }

private:
    /// Builds the state at t = 0. A paused workload that was not observed is rolled out first, and
    /// then paused.
    void playPrologue()
    {
        for (const auto& node : m_track.nodes) {
            m_sim.record(NodeWritten{m_sim.frame().nodes.nextId(), node});
        }
        std::vector<Object> paused;
        for (const Object& object : m_track.objects) {
            const auto workload = workloadIn(object);
            if (workload == nullptr || !workload->paused || m_track.observationOf(*workload)) {
                m_api.put({object}, std::nullopt);
                continue;
            }
            auto running = workload->copy();
            running->paused = false;
            m_api.put({objectOf(running)}, std::nullopt);
            paused.push_back(object);
        }
        if (m_track.observed) {
            restoreObserved();
        }
        runUntilIdle();
        for (const Object& object : paused) {
            m_api.put({object}, std::nullopt);
        }
        runUntilIdle();
        m_autoscaler.begin();
        m_sim.endSetup();
        m_gateway.begin();
    }

    /// Nothing acts on what was observed before t = 0. The other workloads then start beside it.
    void restoreObserved()
    {
        m_observed.emplace(m_sim).restore();
        m_sim.workQueue().postponeUntil(0s);
        m_sim.advanceTo(setupTime);
        for (const Workload& workload : m_sim.frame().workloads) {
            if (m_track.observationOf(*workload.object) == nullptr) {
                m_api.put({objectOf(workload.object)}, std::nullopt);
            }
        }
        m_sim.wake(WorkKind::Scheduler, 0);
    }

    void advanceTo(Time time)
    {
        m_gateway.playUntil(time);
        m_sim.advanceTo(time);
    }

    void playInstant()
    {
        do {
            runUntilIdle();
            if (m_deployments.checkDeadlines()) {
                runUntilIdle();
            }
            if (m_autoscaler.act()) {
                runUntilIdle();
            }
        } while (m_script.playNext([this] { runUntilIdle(); }));
        m_gateway.endInstant();
    }

    void runUntilIdle()
    {
        std::size_t before = 0;
        do {
            before = m_sim.recorded();
            do {
                m_kubelet.act();
            } while (m_gates.act());
            m_nodes.act();
            m_nodeAutoscaler.addNodes();
            m_availability.act();
            m_gateway.act();
            m_guards.act();
            m_drainer.act();
            runWorkloadControllers();
            m_scheduler.act();
            if (m_sim.recorded() == before) {
                m_nodeAutoscaler.requestNodes();
            }
        } while (m_sim.recorded() != before);
    }

    /// DaemonSets come first, since on a real node their Pods are there before any other.
    void runWorkloadControllers()
    {
        for (PodController* controller :
             std::array<PodController*, 2>{&m_daemonSets, &m_statefulSets}) {
            while (controller->syncDue()) {
                m_availability.act();
            }
            controller->recordRolloutWaits();
        }
        m_replicaSets.act();
        while (m_deployments.syncDue()) {
            m_replicaSets.act();
            m_availability.act();
        }
        m_deployments.recordRolloutWaits();
    }

    /// `never` once the run is over.
    Time nextInstant()
    {
        const Time next = m_sim.workQueue().next();
        if (m_track.until) {
            return next <= *m_track.until ? next : never;
        }
        if (m_autoscaler.oscillates()) {
            return never;
        }
        if (m_sim.workQueue().nextFinite() != never || (next == never && !m_track.traffic)) {
            m_endTime.reset();
            if (next != never && next > limits::simulatedTime) {
                throw InputError(
                    {m_track.focus->tree.place().source},
                    fmt::format("the run passes its limit of {} simulated days; set \"until\"",
                                limits::simulatedTime / std::chrono::days(1)));
            }
            return next;
        }
        if (!m_endTime) {
            m_endTime = m_sim.now() + idleTail + failingTail();
        }
        return next <= *m_endTime ? next : never;
    }

    Duration failingTail()
    {
        const Frame& frame = m_sim.frame();
        if (!m_sim.workQueue().hasEndless(WorkKind::Pod) && !hasFailingPod(frame)) {
            return 0s;
        }
        const WorkloadObject& focus = *frame.focused().object;
        return focus.hasReplicaSets()
                   ? std::min(focus.progressDeadline.value_or(never), longestFailingTail)
                   : failingTailWithoutDeadline;
    }

    const Track& m_track;
    Simulation m_sim;
    ApiServer m_api{m_sim, [this](const ProbeKey& key) { return m_kubelet.probesSoFar(key); }};
    ScriptPlayer m_script{m_sim, m_api};
    Kubelet m_kubelet{m_sim};
    GateController m_gates{m_sim};
    NodeController m_nodes{m_sim};
    AvailabilityTracker m_availability{m_sim};
    Gateway m_gateway{m_sim};
    RolloutGuards m_guards{m_sim, m_api, m_gateway};
    NodeDrainer m_drainer{m_sim};
    ReplicaSetController m_replicaSets{m_sim};
    DeploymentController m_deployments{m_sim, m_replicaSets};
    StatefulSetController m_statefulSets{m_sim};
    DaemonSetController m_daemonSets{m_sim};
    SchedulingQueue m_scheduler{m_sim};
    HorizontalAutoscaler m_autoscaler{m_sim};
    NodeAutoscaler m_nodeAutoscaler{m_sim};

    std::optional<ObservedClusterPlayer> m_observed;
    /// When the run ends, once only endlessly repeating work is left.
    std::optional<Time> m_endTime;
};

} // namespace

Trace simulate(const std::shared_ptr<const Track>& track, const std::stop_token& stop,
               std::atomic<Time>* reached)
{
    return Engine(track, stop).run(reached);
}

} // namespace rollscope::simulation
