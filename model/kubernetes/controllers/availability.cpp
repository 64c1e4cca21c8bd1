#include "model/kubernetes/controllers/availability.h"

namespace rollscope::kubernetes {

void Availability::notice(const Event& event)
{
    if (const auto* changed = event.as<ReadinessChanged>()) {
        sim().wake(Chore::Availability, changed->pod);
    } else if (const auto* deleted = event.as<PodDeleted>()) {
        sim().agenda().set(Chore::Availability, deleted->pod, never);
    } else if (const auto* revised = event.as<ReplicaSetRevised>()) {
        // A longer minReadySeconds can take availability away again.
        for (const PodId pod : frame().replicaSets[revised->replicaSet].pods) {
            sim().wake(Chore::Availability, pod);
        }
    }
}

void Availability::act()
{
    for (const PodId id : sim().takeDue<PodId>(Chore::Availability)) {
        const Pod& pod = frame().pods[id];
        if (!pod.owner || pod.stage() != PodStage::Ready) {
            continue;
        }
        const Time from = pod.readySince + frame().ownerOf(pod)->minReady;
        const bool available = sim().hasCome(from) || pod.readySince < 0s;
        if (available != pod.available) {
            sim().record(AvailabilityChanged{id, available});
        }
        if (!available) {
            sim().agenda().set(Chore::Availability, id, from,
                               pod.restarts() > 0 ? Recurrence::Endless : Recurrence::Finite);
        }
    }
}

} // namespace rollscope::kubernetes
