#pragma once

#include "model/kubernetes/runtime/agenda.h"
#include "model/kubernetes/trace/trace.h"

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

namespace rollscope::kubernetes {

class Simulation;

/// A simulated controller or agent. It is notified of every event, and the engine runs its due
/// work.
class Component {
public:
    explicit Component(Simulation& simulation);
    virtual ~Component() = default;
    Component(const Component&) = delete;
    Component& operator=(const Component&) = delete;

    /// Queues any work that the event requires. It must not record events.
    virtual void notice(const Event& event) = 0;

protected:
    Simulation& sim() const { return m_simulation; }
    const Frame& frame() const;
    Time now() const;

private:
    Simulation& m_simulation;
};

/// The state that one track's components share: the trace so far, the clock and the work queue.
class Simulation {
public:
    Simulation(const std::shared_ptr<const Track>& track, std::stop_token stop);

    const Frame& frame() const { return m_trace.lastFrame(); }
    Time now() const { return frame().now; }
    Trace& trace() { return m_trace; }
    Agenda& agenda() { return m_agenda; }

    /// Whether the initial state is being built, before t = 0. All delays count as elapsed then.
    bool isPrologue() const { return now() < 0s; }
    bool hasCome(Time time) const { return time <= now() || (isPrologue() && time != never); }
    /// Endless if only restarts and retries are due at the current time.
    Recurrence instantRecurrence() const { return m_instantRecurrence; }

    /// Appends an event and notifies the components. A Pod's event without a cause gets that Pod's
    /// previous event as its cause. Throws as chargeWork does, and at the limit of events.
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

    /// Adds to the work done, roughly in Pods and nodes examined. Throws Cancelled if the run was
    /// cancelled, and InputError if it exceeds limits::workUnits.
    void spend(std::size_t looks);

    /// Discards the setup events, and makes the current frame that of t = 0.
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
