#pragma once

#include "model/kubernetes/controllers/progress.h"
#include "model/kubernetes/controllers/replica_set_controller.h"
#include "model/kubernetes/controllers/sizing.h"
#include "model/kubernetes/runtime/simulation.h"

#include <map>
#include <set>

namespace rollscope::kubernetes {

/// Creates and sizes ReplicaSets, and writes each Deployment's conditions.
class DeploymentController : public Component {
public:
    DeploymentController(Simulation& simulation, ReplicaSetController& replicaSets);

    void notice(const Event& event) override;

    /// Syncs each queued Deployment once. Returns false if none was queued.
    bool syncDue();
    /// Records what each synced Deployment now waits for. Call it when no more syncs are due.
    void noteWaits();
    /// Syncs each Deployment whose progress deadline has expired. Returns false if there is none.
    bool checkDeadlines();

private:
    /// What the controller remembers between syncs.
    struct Memory {
        RolloutStatus status;
        std::shared_ptr<const Deployment> observed; ///< the object that the status describes
        std::optional<EventId> wokenBy;
    };

    /// One sync in progress. It sees the counts from when it began, as the real one does.
    struct Sync {
        const DeploymentState& deployment;
        const Deployment& object;
        Bounds bounds;
        RolloutStatus status;
        Conditions conditions;
        std::optional<EventId> cause;
        bool wasComplete = false;
    };

    void sync(DeploymentId id, bool pastDeadline);
    void rollGradually(Sync& sync);
    void recreate(Sync& sync);
    void reviseNewSet(Sync& sync);
    bool createNewSet(Sync& sync);
    bool resize(const Sync& sync, const Resizes& resizes);
    void trimHistory(const Sync& sync);
    void writeStatus(Sync& sync);

    int highestOldRevision(const DeploymentState& deployment) const;
    Time progressClock() const;

    ReplicaSetController& m_replicaSets;
    std::map<DeploymentId, Memory> m_memory;
    std::set<DeploymentId> m_synced;
    std::set<DeploymentId> m_refused; ///< a quota has refused their new ReplicaSet
};

} // namespace rollscope::kubernetes
