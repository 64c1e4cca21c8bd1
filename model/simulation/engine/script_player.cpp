#include "model/simulation/engine/script_player.h"

#include "model/kubernetes/cluster/queries.h"

namespace rollscope::simulation {
namespace {

/// The Pod of that name, or the oldest Ready Pod of the Deployment of that name.
std::optional<PodId> podToHang(const Frame& frame, const std::string& subject)
{
    const DeploymentState* deployment = frame.findDeployment(subject);
    for (const Pod& pod : frame.pods) {
        const bool isReadyReplica = deployment != nullptr &&
                                    belongsTo(frame, pod, deployment->id) &&
                                    pod.stage() == PodStage::Ready;
        if ((pod.name == subject || isReadyReplica) && pod.mainContainer().isRunning() &&
            !pod.mainContainer().hung) {
            return pod.id;
        }
    }
    return std::nullopt;
}

} // namespace

ScriptPlayer::ScriptPlayer(Simulation& simulation, ApiServer& api)
    : m_simulation(simulation), m_api(api)
{
    scheduleNext();
}

bool ScriptPlayer::playNext()
{
    if (m_simulation.takeDue<int>(Chore::Script).empty()) {
        return false;
    }
    const ScriptEntry& entry = m_simulation.frame().track->script[m_next++];
    if (const auto* line = std::get_if<KubectlLine>(&entry.action)) {
        m_api.run(line->text, entry.place);
    } else {
        strike(std::get<Fault>(entry.action), entry.place);
    }
    scheduleNext();
    return true;
}

void ScriptPlayer::scheduleNext()
{
    const std::vector<ScriptEntry>& script = m_simulation.frame().track->script;
    if (m_next < script.size()) {
        m_simulation.agenda().set(Chore::Script, 0, script[m_next].at);
    }
}

void ScriptPlayer::strike(const Fault& fault, const Place& place)
{
    const Frame& frame = m_simulation.frame();
    m_simulation.spend(frame.pods.size() + frame.nodes.size());
    const bool hangs = fault.kind == Fault::Kind::PodHangs;
    const EventId struck = m_simulation.record(
        FaultStruck{fault, hangs ? podToHang(frame, fault.subject) : std::nullopt, place});

    const bool isLost = fault.kind == Fault::Kind::NodeLost;
    if (isLost || fault.kind == Fault::Kind::NodeBack) {
        const NodeState* node = frame.findNode(fault.subject);
        if (node != nullptr && isLost == (node->health == NodeHealth::Healthy)) {
            m_simulation.record(
                NodeHealthChanged{node->id, isLost ? NodeHealth::Silent : NodeHealth::Healthy},
                struck);
        }
    }
}

} // namespace rollscope::simulation
