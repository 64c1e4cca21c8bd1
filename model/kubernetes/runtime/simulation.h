#pragma once

#include "model/kubernetes/runtime/agenda.h"
#include "model/kubernetes/trace/trace.h"

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

namespace rollscope::kubernetes {

class Simulation;

/// A part of the cluster. It hears of every event, and acts when the engine gives it its turn.
class Component {
public:
    explicit Component(Simulation& simulation);
    virtual ~Component() = default;
    Component(const Component&) = delete;
    Component& operator=(const Component&) = delete;

    /// Puts on the agenda whatever the event calls for. It must record nothing.
    virtual void notice(const Event& event) = 0;

protected:
    Simulation& sim() const { return m_simulation; }
    const Frame& frame() const;
    Time now() const;

private:
    Simulation& m_simulation;
};

/// What the components of one track share: the trace so far, the clock and the agenda.
class Simulation {
public:
    Simulation(const std::shared_ptr<const Track>& track, std::stop_token stop);

    const Frame& frame() const { return m_trace.lastFrame(); }
    Time now() const { return frame().now; }
    Trace& trace() { return m_trace; }
    Agenda& agenda() { return m_agenda; }

    /// Long before t = 0, where whatever takes time has had it.
    bool isPrologue() const { return now() < 0s; }
    bool hasCome(Time time) const { return time <= now() || (isPrologue() && time != never); }
    /// Endless if only restarts and retries brought this instant about.
    Recurrence instantRecurrence() const { return m_instantRecurrence; }

    /// Appends an event. Without a cause, that of a Pod's event is the Pod's last.
    EventId record(Change change, std::optional<EventId> cause = std::nullopt);
    std::size_t recorded() const { return m_trace.events().size(); }

    template <typename Id>
    void wake(Chore chore, Id subject)
    {
        m_agenda.set(chore, subject, now());
    }

    template <typename Id>
    std::vector<Id> takeDue(Chore chore)
    {
        return m_agenda.take<Id>(chore, now());
    }

    /// Counts Pods and nodes looked at against the run's budget, and heeds a request to stop.
    void spend(std::size_t looks);

    /// Forgets the prologue's events: the present frame becomes that of t = 0.
    void beginAtZero();
    void advanceTo(Time time);

private:
    friend class Component;

    Trace m_trace;
    Agenda m_agenda;
    std::vector<Component*> m_components;
    std::vector<std::optional<EventId>> m_lastAboutPod;
    Recurrence m_instantRecurrence = Recurrence::Finite;
    std::size_t m_looks = 0;
    std::stop_token m_stop;
};

} // namespace rollscope::kubernetes
