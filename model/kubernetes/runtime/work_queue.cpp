#include "model/kubernetes/runtime/work_queue.h"

#include <algorithm>
#include <cassert>

namespace rollscope::kubernetes {

void WorkQueue::Timers::set(int subject, Time due)
{
    assert(subject >= 0);
    if (std::as_const(m_timers)[subject].due == due) {
        return;
    }
    m_timers[subject].due = due;
    if (due != never) {
        m_heap.emplace(due, subject);
    }
    while (!m_heap.empty() && m_heap.top().first != m_timers[m_heap.top().second].due) {
        m_heap.pop();
    }
}

void WorkQueue::Timers::takeDue(Time now, std::vector<int>& subjects)
{
    while (!m_heap.empty() && next() <= now) {
        subjects.push_back(m_heap.top().second);
        set(subjects.back(), never);
    }
}

void WorkQueue::Timers::postponeUntil(Time time)
{
    while (next() < time) {
        set(m_heap.top().second, time);
    }
}

void WorkQueue::postponeUntil(Time time)
{
    for (auto& [kind, queue] : m_queues) {
        queue.finite.postponeUntil(time);
        queue.endless.postponeUntil(time);
    }
}

Time WorkQueue::next() const
{
    Time soonest = never;
    for (const auto& [kind, queue] : m_queues) {
        soonest = std::min({soonest, queue.finite.next(), queue.endless.next()});
    }
    return soonest;
}

Time WorkQueue::nextFinite() const
{
    Time soonest = never;
    for (const auto& [kind, queue] : m_queues) {
        soonest = std::min(soonest, queue.finite.next());
    }
    return soonest;
}

bool WorkQueue::hasEndless(WorkKind kind) const
{
    const auto found = m_queues.find(kind);
    return found != m_queues.end() && found->second.endless.next() != never;
}

std::vector<int> WorkQueue::takeDue(WorkKind kind, Time now)
{
    std::vector<int> subjects;
    if (const auto found = m_queues.find(kind); found != m_queues.end()) {
        found->second.finite.takeDue(now, subjects);
        found->second.endless.takeDue(now, subjects);
    }
    std::ranges::sort(subjects);
    return subjects;
}

} // namespace rollscope::kubernetes
