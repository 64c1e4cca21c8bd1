#include "model/kubernetes/controllers/readiness_gates.h"

#include "model/kubernetes/cluster/health.h"

#include <algorithm>

namespace rollscope::kubernetes {

void GateController::notice(const Event& event)
{
    if (const auto* changed = event.as<ContainersReadyChanged>()) {
        sim().wake(WorkKind::Gate, changed->pod);
    } else if (const auto* deleted = event.as<PodDeleted>()) {
        sim().workQueue().set(WorkKind::Gate, deleted->pod, never);
    }
}

bool GateController::act()
{
    const std::size_t before = sim().recorded();
    for (const PodId id : sim().takeDue<PodId>(WorkKind::Gate)) {
        const Pod& pod = frame().pods[id];
        if (pod.deleted) {
            continue;
        }
        sim().chargeWork(pod.gatesPassed.size());
        Time next = never;
        for (int gate = 0; gate < std::ssize(pod.gatesPassed); ++gate) {
            const Time due = pod.gatesPassed[gate] ? never : gatePassesAt(frame(), pod, gate);
            if (sim().isDue(due)) {
                sim().record(GatePassed{id, gate});
            } else {
                next = std::min(next, due);
            }
        }
        sim().workQueue().set(WorkKind::Gate, id, next,
                              pod.restarts() > 0 ? Recurrence::Endless : Recurrence::Finite);
    }
    return sim().recorded() != before;
}

} // namespace rollscope::kubernetes
