#pragma once

#include "model/kubernetes/controllers/pod_controller.h"

#include <map>
#include <set>

namespace rollscope::kubernetes {

/// Keeps a Pod and its claims for each ordinal, and replaces the Pods from the highest down.
class StatefulSetController : public PodController {
public:
    explicit StatefulSetController(Simulation& simulation);
    void notice(const Event& event) override;

private:
    void syncPods(const Workload& workload) override;
    RolloutWait waitOf(const Workload& workload) override;
    bool needsRevision(const Workload& workload, RevisionId revision) const override;
    bool countsLiveRevisions() const override { return false; }

    void updateSettledRevision(const Workload& workload);
    bool createClaims(const StatefulSet& set, RevisionId revision, int ordinal);
    void deleteUnwantedClaims(const Workload& workload);

    /// The ordinals whose Pod has gone since the last sync.
    std::map<WorkloadId, std::set<int>> m_vacated;
};

} // namespace rollscope::kubernetes
