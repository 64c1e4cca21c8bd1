#include "model/analysis/service_level.h"

#include "model/cluster/health.h"

#include <algorithm>

namespace rollscope {

TrafficScope::TrafficScope(const Trace& trace, std::span<const Event> past)
{
    Frame everything = trace.lastFrame();
    const auto addSelected = [&] {
        for (const ReplicaSet& replicaSet : everything.replicaSets) {
            if (selects(everything, replicaSet)) {
                m_deployments.insert(replicaSet.owner);
            }
        }
    };
    everything.objects = trace.firstFrame().objects;
    addSelected();
    for (const Event& event : past) {
        const Service* before = entryService(everything);
        if (event.as<ObjectWritten>() != nullptr) {
            apply(everything, event);
        }
        if (entryService(everything) != before) {
            addSelected();
        }
    }
    m_followsService = trace.track().traffic || m_deployments.contains(everything.focus);
    if (!m_followsService || m_deployments.empty()) {
        m_deployments = {everything.focus};
    }
}

bool TrafficScope::selects(const Frame& frame, const ReplicaSet& replicaSet) const
{
    return m_followsService ? isTrafficTarget(frame, Pod{.podTemplate = replicaSet.podTemplate,
                                                         .owner = replicaSet.id})
                            : replicaSet.owner == frame.focus;
}

bool TrafficScope::selects(const Frame& frame, const DeploymentState& deployment) const
{
    return std::ranges::any_of(deployment.replicaSets, [&](ReplicaSetId id) {
        return selects(frame, frame.replicaSets[id]);
    });
}

ServiceLevel TrafficScope::levelIn(const Frame& frame) const
{
    std::optional<ServiceLevel> level;
    for (const DeploymentState& deployment : frame.deployments) {
        if (!selects(frame, deployment)) {
            continue;
        }
        level = level.value_or(ServiceLevel{});
        level->desired += deployment.object->replicas;
        level->ready += deployment.counts.ready;
        for (const ReplicaSetId id : deployment.replicaSets) {
            if (selects(frame, frame.replicaSets[id])) {
                level->serving += static_cast<int>(
                    std::ranges::count_if(frame.replicaSets[id].pods, [&](PodId pod) {
                        return isServing(frame, frame.pods[pod]);
                    }));
            }
        }
    }
    return level.value_or(
        ServiceLevel{frame.focused().object->replicas, frame.focused().counts.ready, 0});
}

} // namespace rollscope
