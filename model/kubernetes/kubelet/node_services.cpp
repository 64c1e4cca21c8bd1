#include "model/kubernetes/kubelet/node_services.h"

namespace rollscope::kubernetes {

NodeServices::NodeServices(Simulation& simulation)
    : m_simulation(simulation), m_link(simulation.frame().track->linkGigabytesPerSecond)
{
}

std::optional<Time> NodeServices::pull(NodeId node, const std::string& image)
{
    const Frame& frame = m_simulation.frame();
    if (m_simulation.isPrologue() || frame.nodes[node].images.contains(image)) {
        return frame.now;
    }
    const ImageBehaviour& behaviour = frame.track->image(image);
    if (behaviour.fault == ImageFault::ImagePull || frame.deletedImages.contains(image)) {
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

Time NodeServices::fetch(ContainerKey container, double gigabytes)
{
    if (m_simulation.isPrologue()) {
        return m_simulation.now();
    }
    if (!m_link.carries(container)) {
        wakeFetchers();
        m_link.join(container, gigabytes, m_simulation.now());
    }
    return m_link.finishOf(container);
}

void NodeServices::stopFetching(ContainerKey container)
{
    if (m_link.carries(container)) {
        m_link.leave(container, m_simulation.now());
        wakeFetchers();
    }
}

void NodeServices::wakeFetchers()
{
    m_simulation.spend(10 * m_link.targets().size());
    for (const auto& [container, target] : m_link.targets()) {
        m_simulation.wake(Chore::Pod, container.first);
    }
}

} // namespace rollscope::kubernetes
