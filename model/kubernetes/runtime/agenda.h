#pragma once

#include "model/base/time.h"

#include <map>
#include <set>
#include <vector>

namespace rollscope::kubernetes {

/// Which component handles a queue entry. The entry's subject is the id of a Pod, a node and so on.
enum class Chore {
    Pod,
    Availability,
    Node,
    Drain,
    Gateway,
    Guard,
    ReplicaSet,
    Deployment,
    Scheduler,
    Deadline,
    Script,
};

/// Endless marks restarts and retries, which repeat forever and so do not keep a run going.
enum class Recurrence { Finite, Endless };

/// The simulation's timer queue: the time at which each subject is next due.
class Agenda {
public:
    /// Replaces the subject's entry. `never` removes it.
    template <typename Id>
    void set(Chore chore, Id subject, Time due, Recurrence recurrence = Recurrence::Finite)
    {
        replace({chore, static_cast<int>(subject)}, due, recurrence);
    }

    /// Removes and returns the due subjects of one kind, in ascending order of id.
    template <typename Id>
    std::vector<Id> take(Chore chore, Time now)
    {
        std::vector<Id> subjects;
        for (const int subject : takeDue(chore, now)) {
            subjects.push_back(static_cast<Id>(subject));
        }
        return subjects;
    }

    /// The earliest due time, or `never` if the queue is empty.
    Time next() const;
    bool hasFinite() const { return m_finite > 0; }
    bool hasFiniteBy(Time time) const;
    bool hasEndless(Chore chore) const;

private:
    using Key = std::pair<Chore, int>;
    struct Entry {
        Time due;
        Recurrence recurrence;
    };

    void replace(Key key, Time due, Recurrence recurrence);
    std::vector<int> takeDue(Chore chore, Time now);

    std::map<Key, Entry> m_entries;
    std::map<Chore, std::set<std::pair<Time, int>>> m_queues;
    int m_finite = 0;
};

} // namespace rollscope::kubernetes
