#include "model/kubernetes/runtime/agenda.h"

#include <algorithm>

namespace rollscope::kubernetes {

Time Agenda::next() const
{
    Time soonest = never;
    for (const auto& [chore, queue] : m_queues) {
        if (!queue.empty()) {
            soonest = std::min(soonest, queue.begin()->first);
        }
    }
    return soonest;
}

bool Agenda::hasFiniteBy(Time time) const
{
    for (const auto& [chore, queue] : m_queues) {
        for (auto entry = queue.begin(); entry != queue.end() && entry->first <= time; ++entry) {
            if (m_entries.at({chore, entry->second}).recurrence == Recurrence::Finite) {
                return true;
            }
        }
    }
    return false;
}

bool Agenda::hasEndless(Chore chore) const
{
    return std::ranges::any_of(m_entries, [&](const auto& entry) {
        return entry.first.first == chore && entry.second.recurrence == Recurrence::Endless;
    });
}

void Agenda::replace(Key key, Time due, Recurrence recurrence)
{
    auto& queue = m_queues[key.first];
    if (const auto old = m_entries.find(key); old != m_entries.end()) {
        if (old->second.due == due && old->second.recurrence == recurrence) {
            return;
        }
        m_finite -= old->second.recurrence == Recurrence::Finite ? 1 : 0;
        queue.erase({old->second.due, key.second});
        m_entries.erase(old);
    }
    if (due != never) {
        m_finite += recurrence == Recurrence::Finite ? 1 : 0;
        queue.emplace(due, key.second);
        m_entries.emplace(key, Entry{due, recurrence});
    }
}

std::vector<int> Agenda::takeDue(Chore chore, Time now)
{
    std::vector<int> subjects;
    const auto& queue = m_queues[chore];
    while (!queue.empty() && queue.begin()->first <= now) {
        subjects.push_back(queue.begin()->second);
        replace({chore, subjects.back()}, never, Recurrence::Finite);
    }
    std::ranges::sort(subjects);
    return subjects;
}

} // namespace rollscope::kubernetes
