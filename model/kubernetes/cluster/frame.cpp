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

} // namespace rollscope::kubernetes
