#include "model/kubernetes/cluster/frame.h"

#include <algorithm>

namespace rollscope::kubernetes {

namespace {

template <typename Rows, typename Predicate>
auto firstWhere(const Rows& rows, Predicate predicate) -> decltype(&*rows.begin())
{
    const auto found = std::find_if(rows.begin(), rows.end(), predicate);
    return found == rows.end() ? nullptr : &*found;
}

bool isInNamespace(std::string_view actual, std::string_view wanted)
{
    return wanted.empty() || actual == wanted;
}

} // namespace

Amount NodeState::used(std::string_view resource) const
{
    return resource == podsResource ? std::ssize(pods) : requested.of(resource);
}

Amount NodeState::free(std::string_view resource) const
{
    return object->allocatable.of(resource) - used(resource);
}

const NodeState* Frame::findNode(std::string_view name) const
{
    return firstWhere(nodes, [&](const NodeState& node) { return node.name() == name; });
}

const DeploymentState* Frame::findDeployment(std::string_view name,
                                             std::string_view namespaceName) const
{
    return firstWhere(deployments, [&](const DeploymentState& deployment) {
        const Metadata& meta = deployment.object->meta;
        return meta.name == name && isInNamespace(meta.namespaceName, namespaceName);
    });
}

const ReplicaSet* Frame::ownerOf(const Pod& pod) const
{
    return pod.owner ? &replicaSets[*pod.owner] : nullptr;
}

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

StopPlan planStop(const Container& spec, const ContainerStatus& status, Time began, Duration grace)
{
    // However long preStop takes, the process gets this much time after SIGTERM.
    constexpr Duration shortestGrace = 2s;
    const Duration hook = std::min(status.image->preStopOf(spec), grace);
    StopPlan plan{.began = began};
    plan.sigterm = began + hook;
    plan.sigkill = plan.sigterm + std::max(grace - hook, shortestGrace);
    plan.unforcedExit = status.hung ? never : plan.sigterm + status.image->drain;
    return plan;
}

Time expectedExit(const Frame& frame, const Pod& pod)
{
    if (!pod.deleted || (pod.node && frame.nodes[*pod.node].health != NodeHealth::Healthy)) {
        return never;
    }
    // A sidecar stops after all containers that started later, in the rest of the grace period.
    Time exit = frame.now;
    for (std::size_t index = pod.containers.size(); index-- > 0;) {
        const Container& spec = pod.podTemplate->containers[index];
        const ContainerStatus& status = pod.containers[index];
        if (status.isRunning()) {
            const Time began = spec.role == Container::Role::Sidecar ? exit : frame.now;
            const Duration grace = std::max<Duration>(*pod.deleted + pod.gracePeriod - began, 0s);
            exit =
                std::max(exit, status.stop.value_or(planStop(spec, status, began, grace)).exit());
        }
    }
    return exit;
}

} // namespace rollscope::kubernetes
