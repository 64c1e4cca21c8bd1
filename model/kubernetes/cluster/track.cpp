#include "model/kubernetes/cluster/track.h"

#include "model/base/yaml/print.h"
#include "model/kubernetes/api/metadata.h"

#include <algorithm>

namespace rollscope::kubernetes {

std::string demandKey(const WorkloadObject& workload)
{
    return objectKey(workload.kind(), workload.meta.namespaceName, workload.meta.name);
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

std::string InferredFault::identityOf(Kind kind, const PodTemplate& podTemplate,
                                      const Container& container)
{
    std::string identity =
        fmt::format("{} {} {}", podTemplate.namespaceName, container.name, container.image);
    const auto add = [&](const Value& map, std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
            identity += map[key].isSet() ? canonicalJson(map[key]) : " ";
        }
    };
    const auto addAddress = [&](const std::optional<Probe>& probe) {
        identity += probe ? fmt::format("{}{}", probe->port.value_or(0), probe->path) : " ";
    };
    const Value& spec = podTemplate.tree["spec"];
    if (kind == Kind::Pull) {
        add(spec, {"imagePullSecrets", "serviceAccountName"});
        return identity;
    }
    add(container.tree, {"command", "args", "env", "envFrom"});
    if (kind == Kind::NeverReady) {
        addAddress(container.readinessProbe);
    } else if (kind == Kind::ProbeKill) {
        addAddress(container.livenessProbe);
        addAddress(container.startupProbe);
    } else if (kind == Kind::Wait) {
        add(container.tree, {"securityContext", "volumeMounts", "imagePullPolicy"});
        add(spec, {"securityContext", "serviceAccountName", "runtimeClassName"});
        for (const Value& volume : spec["volumes"].items()) {
            // A StatefulSet adds claims that differ for each Pod.
            identity += volume["persistentVolumeClaim"].isSet() ? "" : canonicalJson(volume);
        }
    }
    return identity;
}

const ObservedWorkload* Track::observationOf(const WorkloadObject& workload) const
{
    if (!observed) {
        return nullptr;
    }
    const auto found = observed->workloads.find(demandKey(workload));
    return found != observed->workloads.end() ? &found->second : nullptr;
}

const ImageBehaviour& Track::behaviourOf(const PodTemplate& podTemplate, const Container& container,
                                         std::string_view revision, std::string_view pod) const
{
    const auto found = std::ranges::find_if(inferred, [&](const InferredFault& fault) {
        return (fault.pod.empty() || fault.pod == pod) &&
               (fault.revision.empty() || fault.revision == revision) &&
               fault.identity.find(container.image) != std::string::npos &&
               fault.identity == InferredFault::identityOf(fault.kind, podTemplate, container);
    });
    return found != inferred.end() ? found->behaviour : image(container.image);
}

const ImageBehaviour& Track::image(std::string_view reference) const
{
    const auto found = images.find(reference);
    return found != images.end() ? found->second : defaultImage;
}

} // namespace rollscope::kubernetes
