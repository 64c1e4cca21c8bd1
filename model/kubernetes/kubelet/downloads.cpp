#include "model/kubernetes/kubelet/downloads.h"

#include "model/base/limits.h"

#include <algorithm>

namespace rollscope::kubernetes {

void SharedBandwidth::join(ContainerKey container, double gigabytes, Time now)
{
    advanceTo(now);
    m_targets[container] = m_gigabytesPerContainer + gigabytes;
}

void SharedBandwidth::leave(ContainerKey container, Time now)
{
    advanceTo(now);
    m_targets.erase(container);
}

Time SharedBandwidth::finishTimeOf(ContainerKey container) const
{
    const double share = m_gigabytesPerSecond / static_cast<double>(m_targets.size());
    const double seconds = std::clamp((m_targets.at(container) - m_gigabytesPerContainer) / share,
                                      0.0, 2 * toSeconds(limits::simulatedTime));
    return m_lastUpdate + fromSeconds(seconds);
}

void SharedBandwidth::advanceTo(Time now)
{
    if (!m_targets.empty()) {
        m_gigabytesPerContainer += toSeconds(now - m_lastUpdate) * m_gigabytesPerSecond /
                                   static_cast<double>(m_targets.size());
    }
    m_lastUpdate = now;
}

Downloads::Downloads(Simulation& simulation)
    : m_simulation(simulation), m_link(simulation.frame().track().linkGigabytesPerSecond)
{
}

std::optional<Time> Downloads::pull(NodeId node, const std::string& image,
                                    const ImageBehaviour& behaviour)
{
    const Frame& frame = m_simulation.frame();
    if (m_simulation.isSetup() || frame.nodes[node].images.contains(image)) {
        return frame.now;
    }

    if (behaviour.fault == ImageFault::ImagePull || frame.simulator.deletedImages.contains(image)) {
        return std::nullopt;
    }
    if (behaviour.pull == 0s) {
        return frame.now;
    }
    Puller& puller = m_pullers[node];
    const auto [arrival, isNew] = puller.arrivals.try_emplace(image);
    if (isNew) {
        arrival->second = puller.busyUntil = std::max(puller.busyUntil, frame.now) + behaviour.pull;
    }
    return arrival->second;
}

Time Downloads::fetch(ContainerKey container, double gigabytes)
{
    if (m_simulation.isSetup()) {
        return m_simulation.now();
    }
    if (!m_link.carries(container)) {
        wakeFetchers();
        m_link.join(container, gigabytes, m_simulation.now());
    }
    return m_link.finishTimeOf(container);
}

void Downloads::stopFetching(ContainerKey container)
{
    if (m_link.carries(container)) {
        m_link.leave(container, m_simulation.now());
        wakeFetchers();
    }
}

void Downloads::wakeFetchers()
{
    m_simulation.chargeWork(10 * m_link.targets().size());
    for (const auto& [container, target] : m_link.targets()) {
        m_simulation.wake(WorkKind::Pod, container.first);
    }
}

} // namespace rollscope::kubernetes
