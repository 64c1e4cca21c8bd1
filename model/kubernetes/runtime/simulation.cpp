#include "model/kubernetes/runtime/simulation.h"

#include "model/base/limits.h"
#include "model/base/problem.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

namespace rollscope::kubernetes {
namespace {

Frame emptyCluster(const std::shared_ptr<const Track>& track)
{
    Frame frame{.track = track, .now = longAgo};
    frame.requestsPerSecond = track->traffic ? track->traffic->requestsPerSecond : 0;
    for (const Object& object : track->objects) {
        if (const auto* deployment = std::get_if<std::shared_ptr<const Deployment>>(&object)) {
            if (*deployment == track->focus) {
                break;
            }
            frame.focus = static_cast<DeploymentId>(indexOf(frame.focus) + 1);
        }
    }
    return frame;
}

[[noreturn]] void refuseOverBudget(const Frame& frame, std::size_t budget, std::string_view what)
{
    throw InputError({frame.track->focus->tree.place().source},
                     fmt::format("the run passes its limit of {} {} at {}; use fewer replicas, a "
                                 "shorter script or an earlier \"until\"",
                                 budget, what, clockText(std::max(frame.now, Time{}))));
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
        refuseOverBudget(frame(), limits::events, "events");
    }
    spend(1);
    Event draft{static_cast<EventId>(recorded()), now(), cause, std::move(change)};
    if (const std::optional<PodId> pod = podOf(draft)) {
        m_lastAboutPod.resize(std::max(m_lastAboutPod.size(), indexOf(*pod) + 1));
        const auto last = std::exchange(m_lastAboutPod[indexOf(*pod)], draft.id);
        if (!cause && draft.as<FaultStruck>() == nullptr) {
            draft.cause = last;
        }
    }
    const Event& event = m_trace.append(draft.at, draft.cause, std::move(draft.change));
    for (Component* component : m_components) {
        component->notice(event);
    }
    return event.id;
}

void Simulation::spend(std::size_t looks)
{
    if (m_stop.stop_requested()) {
        throw Cancelled();
    }
    m_looks += looks;
    if (m_looks > limits::looks) {
        refuseOverBudget(frame(), limits::looks, "looks at a Pod or a node");
    }
}

void Simulation::beginAtZero()
{
    m_trace.advanceTo(0s);
    Frame start = frame();
    linkServices(start);
    m_trace = Trace(std::move(start));
    m_lastAboutPod.clear();
}

void Simulation::advanceTo(Time time)
{
    m_trace.advanceTo(time);
    m_instantRecurrence = m_agenda.hasFiniteBy(time) ? Recurrence::Finite : Recurrence::Endless;
}

} // namespace rollscope::kubernetes
