#pragma once

#include "model/base/time.h"
#include "model/kubernetes/runtime/names.h"
#include "model/kubernetes/runtime/work_queue.h"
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
    WorkQueue& workQueue() { return m_workQueue; }
    VersionNamer& versions() { return m_versions; }

    /// Whether the initial state is being built, before t = 0. All delays count as elapsed then.
    bool isSetup() const { return now() < 0s; }
    bool isDue(Time time) const { return time <= now() || (isSetup() && time != never); }
    /// Endless if only restarts and retries are due at the current time.
    Recurrence instantRecurrence() const { return m_instantRecurrence; }

    /// Appends an event and notifies the components. A Pod's event without a cause gets that Pod's
    /// previous event as its cause. Throws as chargeWork does, and at the limit of events.
    EventId record(Change change, std::optional<EventId> cause = std::nullopt);
    std::size_t recorded() const { return m_recorded; }

    template <typename Id>
    void wake(WorkKind kind, Id subject)
    {
        m_workQueue.set(kind, subject, now());
    }

    template <typename Id>
    std::vector<Id> takeDue(WorkKind kind)
    {
        return m_workQueue.take<Id>(kind, now());
    }

    /// Adds to the work done, roughly in Pods and nodes examined. Throws Cancelled if the run was
    /// cancelled, and InputError if it exceeds limits::workUnits.
    void chargeWork(std::size_t workUnits);

    /// Ends the setup, and makes the current frame that of t = 0.
    void endSetup();
    void advanceTo(Time time);

private:
    friend class Component;

    Trace m_trace;
    WorkQueue m_workQueue;
    VersionNamer m_versions;
    std::vector<Component*> m_components;
    Recurrence m_instantRecurrence = Recurrence::Finite;
    std::size_t m_recorded = 0;
    std::size_t m_work = 0;
    std::stop_token m_stop;
};

} // namespace rollscope::kubernetes
