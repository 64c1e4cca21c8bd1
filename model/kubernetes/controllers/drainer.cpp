#include "model/kubernetes/controllers/drainer.h"

#include "model/kubernetes/cluster/disruption.h"

#include <algorithm>

namespace rollscope::kubernetes {

void NodeDrainer::notice(const Event& event)
{
    const auto* changed = event.as<DrainChanged>();
    const bool begins = changed != nullptr && changed->draining;
    if (begins) {
        Drain& drain = m_drains[changed->node] = {event.id};
        for (const Eviction& eviction : planEvictions(frame(), changed->node)) {
            drain.pods.insert(eviction.pod);
        }
    }
    if (begins || event.as<ReadinessChanged>() != nullptr || event.as<PodRemoved>() != nullptr ||
        event.as<ObjectWritten>() != nullptr || event.as<WorkloadWritten>() != nullptr) {
        for (const auto& [node, drain] : m_drains) {
            sim().wake(WorkKind::Drain, node);
        }
    }
}

void NodeDrainer::act()
{
    for (const NodeId node : sim().takeDue<NodeId>(WorkKind::Drain)) {
        Drain& drain = m_drains.at(node);
        const EventId cause = drain.began;
        sim().chargeWork(frame().pods.size());
        std::vector<Eviction> plan = planEvictions(frame(), node);
        std::ranges::stable_partition(plan, [](const Eviction& one) { return !one.refusedBy; });
        for (const Eviction& eviction : plan) {
            const Pod& pod = frame().pods[eviction.pod];
            if (!drain.pods.contains(pod.id)) {
                continue;
            }
            if (eviction.refusedBy == nullptr) {
                sim().record(
                    PodDeleted{pod.id, DeleteReason::Evicted, pod.podTemplate->gracePeriod}, cause);
            } else if (pod.evictionBlocker != eviction.refusedBy->meta.name) {
                sim().record(EvictionRefused{pod.id, eviction.refusedBy->meta.name,
                                             eviction.status.healthy, eviction.status.required,
                                             eviction.hasSeveralBudgets},
                             cause);
            }
            if (eviction.hasSeveralBudgets) {
                drain.pods.erase(pod.id);
            }
        }
        std::erase_if(drain.pods, [&](PodId pod) { return frame().pods[pod].gone; });
        if (drain.pods.empty()) {
            m_drains.erase(node);
            sim().record(DrainChanged{node, false}, cause);
        }
    }
}

} // namespace rollscope::kubernetes
