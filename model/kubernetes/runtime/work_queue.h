#pragma once

#include "model/base/id_map.h"
#include "model/base/time.h"

#include <queue>

#include <functional>
#include <map>
#include <utility>
#include <vector>

namespace rollscope::kubernetes {

/// Which component handles a queue entry. The entry's subject is the id of a Pod, a node and so on.
enum class WorkKind {
    Pod,
    Gate,
    Availability,
    Node,
    Drain,
    Gateway,
    GuardedPod,
    GuardWindow,
    Revision,
    Deployment,
    StatefulSet,
    DaemonSet,
    Scheduler,
    Deadline,
    Autoscaler,
    NodeAutoscaler,
    Script,
};

/// Endless marks restarts and retries, which repeat forever and so do not keep a run going.
enum class Recurrence { Finite, Endless };

/// The simulation's timer queue: the time at which each subject is next due.
class WorkQueue {
public:
    /// Replaces the subject's entry. `never` removes it.
    template <typename Id>
    void set(WorkKind kind, Id subject, Time due, Recurrence recurrence = Recurrence::Finite)
    {
        Queue& queue = m_queues[kind];
        const bool isFinite = recurrence == Recurrence::Finite;
        queue.finite.set(static_cast<int>(subject), isFinite ? due : never);
        queue.endless.set(static_cast<int>(subject), isFinite ? never : due);
    }

    /// Removes and returns the due subjects of one kind, in ascending order of id.
    template <typename Id>
    std::vector<Id> take(WorkKind kind, Time now)
    {
        std::vector<Id> subjects;
        for (const int subject : takeDue(kind, now)) {
            subjects.push_back(static_cast<Id>(subject));
        }
        return subjects;
    }

    /// Makes every entry that is due earlier due at this time.
    void postponeUntil(Time time);

    /// The earliest due time, or `never` if the queue is empty.
    Time next() const;
    /// The same among the finite entries.
    Time nextFinite() const;
    bool hasEndless(WorkKind kind) const;

private:
    /// At most one due time for each subject.
    class Timers {
    public:
        void set(int subject, Time due);
        Time next() const { return m_heap.empty() ? never : m_heap.top().first; }
        /// Removes the subjects that are due by `now`, and appends them to `subjects`.
        void takeDue(Time now, std::vector<int>& subjects);
        void postponeUntil(Time time);

    private:
        struct Timer {
            Time due = never;
        };
        using Entry = std::pair<Time, int>;

        IdMap<int, Timer> m_timers;
        /// It also holds replaced entries, which are dropped when they reach the top.
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> m_heap;
    };

    struct Queue {
        Timers finite;
        Timers endless;
    };

    std::vector<int> takeDue(WorkKind kind, Time now);

    std::map<WorkKind, Queue> m_queues;
};

} // namespace rollscope::kubernetes
