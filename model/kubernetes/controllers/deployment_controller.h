#pragma once

#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/controllers/replica_set_controller.h"
#include "model/kubernetes/controllers/sizing.h"
#include "model/kubernetes/runtime/names.h"
#include "model/kubernetes/runtime/simulation.h"

#include <set>

namespace rollscope::kubernetes {

/// The counts in a Deployment's status. Terminating Pods are in none of them.
struct RolloutStatus {
    int total = 0;
    int updated = 0; ///< of the current template
    int ready = 0;
    int available = 0;

    static RolloutStatus of(const Frame& frame, const Workload& deployment);
    /// Mirrors DeploymentComplete.
    bool isComplete(int replicas) const;
    /// Mirrors DeploymentProgressing.
    bool hasProgressedFrom(const RolloutStatus& last) const;
    bool operator==(const RolloutStatus&) const = default;
};

/// Sets the Progressing condition. Only a new reason restarts its clock (SetDeploymentCondition).
void setProgress(Conditions& conditions, Progress progress, Time now);

/// Mirrors checkPausedConditions.
void updatePausedCondition(Conditions& conditions, bool paused, Time now);

/// Mirrors syncRolloutStatus.
void updateProgressCondition(Conditions& conditions, const RolloutStatus& status,
                             const RolloutStatus& last, int replicas, bool pastDeadline, Time now);

RolloutWait rolloutWaitOf(const Frame& frame, const Workload& deployment);

/// The template of a ReplicaSet, which has the hash among its labels.
std::shared_ptr<const PodTemplate> withTemplateHash(const PodTemplate& original,
                                                    const std::string& hash);

/// Whether any Pod of an old ReplicaSet exists, terminating or not (oldPodsRunning).
bool hasOldPods(const Frame& frame, const Workload& deployment);

/// Creates and sizes ReplicaSets, and writes each Deployment's conditions.
class DeploymentController : public Component {
public:
    DeploymentController(Simulation& simulation, ReplicaSetController& revisions);

    void notice(const Event& event) override;

    /// Syncs each queued Deployment once. Returns false if none was queued.
    bool syncDue();
    /// Records what each synced Deployment now waits for. Call it when no more syncs are due.
    void recordRolloutWaits();
    /// Syncs each Deployment whose progress deadline has expired. Returns false if there is none.
    bool checkDeadlines();

private:
    /// What the controller remembers between syncs.
    struct SyncState {
        RolloutStatus status;
        std::shared_ptr<const WorkloadObject> observed; ///< the object that the status describes
        std::optional<EventId> triggeredBy;
    };

    /// One sync in progress. It sees the counts from when it began, as the real one does.
    struct Sync {
        const Workload& deployment;
        const Deployment& object;
        Bounds bounds;
        RolloutStatus status;
        Conditions conditions;
        std::optional<EventId> cause;
        bool wasComplete = false;
    };

    void sync(WorkloadId id, bool pastDeadline);
    void rollingUpdate(Sync& sync);
    void recreate(Sync& sync);
    void updateNewReplicaSet(Sync& sync);
    bool createNewSet(Sync& sync);
    bool resize(const Sync& sync, const Resizes& resizes);
    void cleanUpHistory(const Sync& sync);
    void writeStatus(Sync& sync);

    int highestOldRevision(const Workload& deployment) const;
    Time progressTimestamp() const;

    ReplicaSetController& m_replicaSets;

    IdMap<WorkloadId, SyncState> m_syncStates;
    std::set<WorkloadId> m_synced;
    std::set<WorkloadId> m_refused; ///< a quota has refused their new ReplicaSet
};

} // namespace rollscope::kubernetes
