#include "model/kubernetes/cluster/track.h"

#include "model/kubernetes/api/metadata.h"

#include <algorithm>

namespace rollscope::kubernetes {

std::string demandKey(const WorkloadObject& workload)
{
    return std::string(workload.kind()) + '/' + qualifiedName(workload.meta);
}

std::set<std::pair<int, std::string>> hostPortsOf(const PeakDemand& demand)
{
    std::set<std::pair<int, std::string>> ports;
    for (const auto& podTemplate : demand.templates) {
        for (const Container& container : podTemplate->containers) {
            for (const ContainerPort& port : container.ports) {
                if (port.hostPort != 0) {
                    ports.emplace(port.hostPort, port.protocol);
                }
            }
        }
    }
    return ports;
}

bool waitsForAProbe(const PodTemplate& podTemplate)
{
    return std::ranges::any_of(podTemplate.containers, [](const Container& each) {
        return each.readinessProbe || each.startupProbe;
    });
}

void mergeDemands(PeakDemands& demands, const PeakDemands& more)
{
    for (const auto& [name, other] : more) {
        PeakDemand& demand = demands.try_emplace(name, PeakDemand{{}, 0, 0, 0}).first->second;
        demand.replicas = std::max(demand.replicas, other.replicas);
        demand.mostPods = std::max(demand.mostPods, other.mostPods);
        demand.likelyPods = std::max(demand.likelyPods, other.likelyPods);
        demand.isPerNode = other.isPerNode;
        std::ranges::copy(other.templates, std::back_inserter(demand.templates));
    }
}

Duration ImageBehaviour::startOf(const Container& container) const
{
    if (container.role == Container::Role::Main) {
        return start;
    }
    const auto own = initByContainer.find(container.name);
    return own != initByContainer.end() ? own->second : init.value_or(start);
}

bool ImageBehaviour::exceedsMemoryLimit(const PodTemplate& podTemplate,
                                        const Container& container) const
{
    const auto exceeds = [this](const Resources& limits) {
        return limits.of(memoryResource) > 0 && memory > limits.of(memoryResource);
    };
    return exceeds(container.limits) || exceeds(podTemplate.podLevelLimits);
}

Duration ImageBehaviour::preStopOf(const Container& container) const
{
    const Value& hook = container.tree.at({"lifecycle", "preStop"});
    return preStop && hook.isSet() && !hook["sleep"].isSet() ? *preStop : container.preStop;
}

Duration Track::gateDelay(std::string_view gate) const
{
    const auto found = gates.find(gate);
    return found != gates.end() ? found->second.delay : 0s;
}

Duration Track::gateDelay(const PodTemplate& podTemplate) const
{
    Duration slowest = 0s;
    for (const std::string& gate : podTemplate.readinessGates) {
        slowest = std::max(slowest, gateDelay(gate));
    }
    return slowest;
}

const ImageBehaviour& Track::image(std::string_view reference) const
{
    const auto found = images.find(reference);
    return found != images.end() ? found->second : defaultImage;
}

} // namespace rollscope::kubernetes
