#include "model/kubernetes/cluster/queries.h"

#include <algorithm>

namespace rollscope::kubernetes {

bool belongsTo(const Frame& frame, const Pod& pod, DeploymentId deployment)
{
    return pod.owner && frame.ownerOf(pod)->owner == deployment;
}

bool awaitsLock(const Pod& pod)
{
    return std::ranges::any_of(pod.containers, [](const ContainerStatus& container) {
        return container.isRunning() && container.process == Process::AwaitingLock;
    });
}

bool canServe(const ContainerStatus& container)
{
    return container.process == Process::Cold || container.process == Process::Warm;
}

bool serviceSelects(const Service& service, const PodTemplate& podTemplate)
{
    return !service.selector.empty() && podTemplate.namespaceName == service.meta.namespaceName &&
           std::ranges::includes(podTemplate.labels, service.selector);
}

std::optional<int> targetPortOf(const ServicePort& port, const Pod& pod)
{
    if (const int* number = std::get_if<int>(&port.targetPort)) {
        return *number;
    }
    for (const Container& container : pod.podTemplate->containers) {
        const auto named = std::ranges::find(
            container.ports, std::get<std::string>(port.targetPort), &ContainerPort::name);
        if (named != container.ports.end()) {
            return named->number;
        }
    }
    return std::nullopt;
}

std::vector<ReplicaSetId> replicaSetsByRevision(const Frame& frame,
                                                const DeploymentState& deployment)
{
    std::vector<ReplicaSetId> ids = deployment.replicaSets;
    std::ranges::stable_sort(ids, {},
                             [&](ReplicaSetId id) { return frame.replicaSets[id].revision; });
    return ids;
}

std::vector<ReplicaSetId> deletedReplicaSetsWithPods(const Frame& frame,
                                                     const DeploymentState& deployment)
{
    int missing = deployment.counts.terminating;
    for (const ReplicaSetId id : deployment.replicaSets) {
        missing -= frame.replicaSets[id].counts.terminating;
    }
    std::vector<ReplicaSetId> ids;
    if (missing > 0) {
        for (const ReplicaSet& set : frame.replicaSets) {
            if (set.owner == deployment.id && set.deleted && set.counts.terminating > 0) {
                ids.push_back(set.id);
            }
        }
    }
    return ids;
}

} // namespace rollscope::kubernetes
