#pragma once

#include "model/kubernetes/kubectl/event_log.h"
#include "model/kubernetes/kubectl/shell.h"
#include "model/kubernetes/runtime/simulation.h"

#include <functional>
#include <utility>

namespace rollscope::simulation {

/// Turns what is written to the API server into events.
class ApiServer {
public:
    ApiServer(Simulation& simulation, EventLog::ProbeSource probes)
        : m_simulation(simulation), m_events(simulation.trace(), std::move(probes))
    {
    }

    void put(const PutObject& write, std::optional<EventId> cause);

    /// Runs a script's line. `settle` lets the controllers act between two of its commands.
    void
    run(const std::string& line, const Place& place, const std::function<void()>& settle = [] {});
    /// Runs a kubectl line for a guard. `decision` is recorded as its cause.
    void runForGuard(const std::string& line, EventId decision);

private:
    void applyResult(KubectlResult result, CommandRan ran, std::optional<EventId> cause);
    void putWorkload(const std::shared_ptr<const WorkloadObject>& object, const Value& applied,
                     std::optional<EventId> cause);
    void remove(const Object& object, EventId command);

    Simulation& m_simulation;
    kubectl::ShellState m_shell;
    EventLog m_events;
    std::size_t m_printed = 0;
};

} // namespace rollscope::simulation
