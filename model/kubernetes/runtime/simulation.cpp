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

void Simulation::endSetup()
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
    m_instantRecurrence =
        m_workQueue.nextFinite() <= time ? Recurrence::Finite : Recurrence::Endless;
}

} // namespace rollscope::kubernetes
