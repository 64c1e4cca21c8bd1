#include "model/kubernetes/runtime/simulation.h"

#include "model/base/limits.h"
#include "model/base/problem.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes {

namespace {

Frame emptyCluster(const std::shared_ptr<const Track>& track)
{
    Frame frame{.now = setupTime, .simulator = {track}};
    frame.simulator.requestsPerSecond = track->traffic ? track->traffic->requestsPerSecond : 0;
    int earlier = 0;
    for (const Object& object : track->objects) {
        if (const auto workload = workloadIn(object); workload == track->focus) {
            frame.focus = static_cast<WorkloadId>(earlier);
        } else if (workload != nullptr) {
            ++earlier;
        }
    }
    return frame;
}

[[noreturn]] void throwOverLimit(const Frame& frame, std::size_t limit, std::string_view what)
{
    throw InputError({frame.track().focus->tree.place().source},
                     fmt::format("the run exceeds its limit of {} {} at {}; use fewer replicas, a "
                                 "shorter script or an earlier \"until\"",
                                 limit, what, clockText(std::max(frame.now, Time{}))));
}

} // namespace

void WorkQueue::postponeUntil(Time time)
{
    for (const auto& [key, entry] : std::map(m_entries)) {
        replace(key, std::max(entry.due, time), entry.recurrence);
    }
}

Time WorkQueue::next() const
{
    Time soonest = never;
    for (const auto& [kind, queue] : m_queues) {
        if (!queue.empty()) {
            soonest = std::min(soonest, queue.begin()->first);
        }
    }
    return soonest;
}

bool WorkQueue::hasFiniteBy(Time time) const
{
    for (const auto& [kind, queue] : m_queues) {
        for (auto entry = queue.begin(); entry != queue.end() && entry->first <= time; ++entry) {
            if (m_entries.at({kind, entry->second}).recurrence == Recurrence::Finite) {
                return true;
            }
        }
    }
    return false;
}

bool WorkQueue::hasEndless(WorkKind kind) const
{
    return std::ranges::any_of(m_entries, [&](const auto& entry) {
        return entry.first.first == kind && entry.second.recurrence == Recurrence::Endless;
    });
}

void WorkQueue::replace(Key key, Time due, Recurrence recurrence)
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

std::vector<int> WorkQueue::takeDue(WorkKind kind, Time now)
{
    std::vector<int> subjects;
    const auto& queue = m_queues[kind];
    while (!queue.empty() && queue.begin()->first <= now) {
        subjects.push_back(queue.begin()->second);
        replace({kind, subjects.back()}, never, Recurrence::Finite);
    }
    std::ranges::sort(subjects);
    return subjects;
}

Component::Component(Simulation& simulation) : m_simulation(simulation)
{
    simulation.m_components.push_back(this);
}

const Frame& Component::frame() const
{
    return m_simulation.frame();
}

Time Component::now() const
{
    return m_simulation.now();
}

Simulation::Simulation(const std::shared_ptr<const Track>& track, std::stop_token stop)
    : m_trace(emptyCluster(track)), m_stop(std::move(stop))
{
}

EventId Simulation::record(Change change, std::optional<EventId> cause)
{
    if (recorded() >= limits::events) {
        throwOverLimit(frame(), limits::events, "events");
    }
    chargeWork(1);
    Event draft{static_cast<EventId>(recorded()), now(), cause, std::move(change)};
    const std::optional<PodId> pod = podOf(draft);
    if (!cause && pod && frame().pods.contains(*pod) && draft.as<FaultInjected>() == nullptr &&
        frame().pods[*pod].events.any != noEvent) {
        draft.cause = frame().pods[*pod].events.any;
    }
    ++m_recorded;
    if (isSetup()) {
        m_trace.applySetup(draft);
    }
    const Event& event = isSetup() ? draft : m_trace.append(std::move(draft));
    for (Component* component : m_components) {
        component->notice(event);
    }
    return event.id;
}

void Simulation::chargeWork(std::size_t workUnits)
{
    if (m_stop.stop_requested()) {
        throw Cancelled();
    }
    m_work += workUnits;
    if (m_work > limits::workUnits) {
        throwOverLimit(frame(), limits::workUnits, "Pod and node checks");
    }
}

void Simulation::beginAtZero()
{
    m_trace.advanceTo(0s);
    Frame start = std::move(m_trace).takeLastFrame();
    start.initial = start.objects;
    linkServices(start);

    if (start.track().isRecorded) {
        start.simulator = {.track = start.simulator.track, .isRecorded = true};
    }
    m_trace = Trace(std::move(start));
    m_recorded = 0;
}

void Simulation::advanceTo(Time time)
{
    m_trace.advanceTo(time);
    m_instantRecurrence = m_workQueue.hasFiniteBy(time) ? Recurrence::Finite : Recurrence::Endless;
}

} // namespace rollscope::kubernetes
