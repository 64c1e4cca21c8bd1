#pragma once

#include "model/kubernetes/kubelet/container_worker.h"
#include "model/kubernetes/kubelet/downloads.h"
#include "model/kubernetes/runtime/simulation.h"

#include <map>
#include <set>
#include <vector>

namespace rollscope::kubernetes {

/// Every node's kubelet: mounts a bound Pod's volumes, runs its containers in order, reports its
/// readiness, and stops it once it is deleted.
class Kubelet : public Component {
public:
    using Component::Component;

    void notice(const Event& event) override;
    /// Syncs every Pod that is due, as one batch.
    void act();
    /// Call it at the end of the run.
    void storeProbeResults();
    /// The results of one probe up to and including now.
    std::vector<ProbeRun> probesSoFar(const ProbeKey& key) const;

private:
    using Workers = std::vector<ContainerWorker>;

    void sync(const Pod& pod);
    void step(const Pod& pod, Workers& workers);
    void stepRunning(const Pod& pod, Workers& workers);
    void stepTerminating(const Pod& pod, Workers& workers);
    void finishStarting(const Pod& pod, Workers& workers);
    void updateReadiness(const Pod& pod);
    void mountVolumes(const Pod& pod);
    void planNextSync(const Pod& pod, const Workers& workers);

    Downloads m_downloads{sim()};
    ProbeLog m_probes;
    std::map<PodId, Workers> m_workers;
    std::set<PodId> m_blocked; ///< by a lock, a volume or a ConfigMap
    std::set<PodId> m_withVolumes;
};

} // namespace rollscope::kubernetes
