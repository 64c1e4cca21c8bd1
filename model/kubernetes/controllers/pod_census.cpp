#include "model/kubernetes/controllers/pod_census.h"

#include <algorithm>
#include <functional>

namespace rollscope::kubernetes {

void PodCensus::follow(const Frame& frame, const Pod& pod)
{
    m_isCounted.resize(frame.pods.size());
    const bool counts = pod.owner && pod.node && pod.isActive() && !pod.gone;
    if (counts == m_isCounted[indexOf(pod.id)]) {
        return;
    }
    m_isCounted[indexOf(pod.id)] = counts;
    Spread& spread = m_spreads[*pod.owner];
    spread.byNode.resize(frame.nodes.size());
    spread.byNode[indexOf(*pod.node)] += counts ? 1 : -1;
    spread.total += counts ? 1 : -1;
    if (spread.total == 0) {
        m_spreads.erase(*pod.owner);
    }
}

const std::vector<int>& PodCensus::of(ReplicaSetId replicaSet) const
{
    static const std::vector<int> none;
    const auto found = m_spreads.find(replicaSet);
    return found == m_spreads.end() ? none : found->second.byNode;
}

std::vector<int> PodCensus::of(const Frame& frame, DeploymentId deployment) const
{
    std::vector<int> crowds(frame.nodes.size());
    for (const ReplicaSetId replicaSet : frame.deployments[deployment].replicaSets) {
        const std::vector<int>& own = of(replicaSet);
        std::transform(own.begin(), own.end(), crowds.begin(), crowds.begin(), std::plus());
    }
    return crowds;
}

} // namespace rollscope::kubernetes
