#pragma once

#include "model/kubernetes/runtime/simulation.h"
#include "model/simulation/engine/api_server.h"

namespace rollscope::simulation {

/// Plays the scenario's kubectl lines and faults when their time comes.
class ScriptPlayer {
public:
    ScriptPlayer(Simulation& simulation, ApiServer& api);

    /// Plays one entry that is due. False if none is.
    bool playNext();

private:
    void scheduleNext();
    void strike(const Fault& fault, const Place& place);

    Simulation& m_simulation;
    ApiServer& m_api;
    std::size_t m_next = 0;
};

} // namespace rollscope::simulation
