#include "model/simulation/engine/gateway.h"

#include "model/kubernetes/trace/subjects.h"

#include <algorithm>
#include <utility>

namespace rollscope::simulation {
namespace {

/// Adds or removes a Pod. Returns whether the set changed.
bool setMembership(std::set<PodId>& pods, PodId pod, bool isMember)
{
    return isMember ? pods.insert(pod).second : pods.erase(pod) > 0;
}

bool writesService(const Event& event)
{
    const auto* written = event.as<ObjectWritten>();
    return written != nullptr &&
           std::holds_alternative<std::shared_ptr<const Service>>(written->object);
}

} // namespace

Gateway::Gateway(Simulation& simulation) : Component(simulation)
{
    if (frame().track().traffic) {
        m_flow.emplace(*frame().track().traffic, [&simulation] { simulation.chargeWork(0); });
    }
}

void Gateway::notice(const Event& event)
{
    if (!m_flow) {
        return;
    }
    if (writesService(event) || event.as<FaultInjected>() != nullptr) {
        sim().chargeWork(10 * frame().pods.size());
        for (const Pod& pod : frame().pods) {
            if (!pod.gone) {
                m_staleEndpoints.emplace(pod.id, event.id);
                m_staleResponses.insert(pod.id);
            }
        }
    } else if (const std::optional<PodId> pod = podOf(event)) {
        m_staleResponses.insert(*pod);
        if (event.as<ReadinessChanged>() != nullptr || event.as<PodDeleted>() != nullptr ||
            event.as<PodRemoved>() != nullptr) {
            m_staleEndpoints.emplace(*pod, event.id);
        }
        if (const auto* exited = event.as<ContainerExited>()) {
            m_flow->interrupt(*pod, exited->container);
        }
    }
}

void Gateway::act()
{
    if (!m_staleEndpoints.empty()) {
        updateEndpoints();
    }
    for (const int number : sim().takeDue<int>(WorkKind::Gateway)) {
        const Update update = m_updates.extract(number).mapped();
        // Adding and dropping take different times, so an update can overtake an older one.
        int& last = m_lastApplied[update.route.pod];
        last = std::max(last, number);
        if (last == number &&
            update.route.routed != frame().isRouted(frame().pods[update.route.pod])) {
            sim().record(update.route, update.cause);
        }
    }
}

/// With no ready endpoint, the serving, terminating ones are used (CategorizeEndpoints).
void Gateway::updateEndpoints()
{
    const std::map<PodId, EventId> revised = std::exchange(m_staleEndpoints, {});
    const bool hadNoReady = m_ready.empty();
    for (const auto& [id, cause] : revised) {
        const Pod& pod = frame().pods[id];
        const bool isServingEndpoint = pod.ready && !pod.gone && isTrafficTarget(frame(), pod);
        setMembership(m_ready, id, isServingEndpoint && !pod.deleted);
        setMembership(m_servingTerminating, id, isServingEndpoint && pod.deleted);
    }
    for (const auto& [id, cause] : revised) {
        queueRouteUpdate(id, cause);
    }
    if (hadNoReady != m_ready.empty()) {
        for (const PodId id : m_servingTerminating) {
            queueRouteUpdate(id, revised.begin()->second);
        }
    }
}

void Gateway::queueRouteUpdate(PodId pod, EventId cause)
{
    const bool isUsed = (m_ready.empty() ? m_servingTerminating : m_ready).contains(pod);
    if (!setMembership(m_endpoints, pod, isUsed)) {
        return;
    }
    const TrafficSettings& traffic = *frame().track().traffic;
    const Time due =
        isUsed ? registeredAt(traffic, frame().pods[pod], now()) : now() + traffic.endpointLag;
    const bool keepsRestarting = frame().pods[pod].isActive() && frame().pods[pod].restarts() > 0;
    m_updates.emplace(++m_updateCount, Update{{pod, isUsed}, cause});
    sim().workQueue().set(WorkKind::Gateway, m_updateCount, sim().isSetup() ? now() : due,
                          keepsRestarting ? Recurrence::Endless : Recurrence::Finite);
}

void Gateway::observePods()
{
    for (const PodId pod : std::exchange(m_staleResponses, {})) {
        m_flow->observe(frame(), frame().pods[pod]);
    }
}

void Gateway::begin()
{
    if (m_flow) {
        observePods();
        m_flow->begin(frame());
    }
}

void Gateway::endInstant()
{
    if (!m_flow || std::exchange(m_recordedAtLastInstant, sim().recorded()) == sim().recorded()) {
        return;
    }
    observePods();
    m_flow->endInstant(frame());
}

void Gateway::playUntil(Time time)
{
    if (m_flow) {
        m_flow->playUntil(time);
    }
}

void Gateway::finish()
{
    if (m_flow) {
        m_flow->endInstant(frame());
        const RequestTotals totals = m_flow->recorder().totals();
        sim().trace().setTraffic(totals,
                                 std::make_shared<const TrafficLog>(std::move(*m_flow).finish()));
    }
}

} // namespace rollscope::simulation
