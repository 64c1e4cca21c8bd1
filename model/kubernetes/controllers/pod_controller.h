#pragma once

#include "model/kubernetes/runtime/simulation.h"

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace rollscope::kubernetes {

/// What the controllers share that create Pods themselves, and keep their templates as
/// ControllerRevisions.
class PodController : public Component {
public:
    void notice(const Event& event) override;
    /// Syncs each queued workload once. Returns false if none was queued.
    bool syncDue();
    /// Records what each synced workload now waits for. Call it when no more syncs are due.
    void recordRolloutWaits();

protected:
    PodController(Simulation& simulation, std::string_view kind, WorkKind work);

    /// Creates and deletes Pods. The workload has a revision for its template.
    virtual void syncPods(const Workload& workload) = 0;
    /// None once every Pod that it wants has the template and is available.
    virtual RolloutWait waitOf(const Workload& workload) = 0;
    /// Whether the history must keep a revision that has no Pods.
    virtual bool needsRevision(const Workload& /*workload*/, RevisionId /*revision*/) const
    {
        return false;
    }
    /// Whether revisions that are in use count against revisionHistoryLimit.
    virtual bool countsLiveRevisions() const = 0;

    bool owns(const Workload& workload) const { return workload.object->kind() == m_kind; }
    void wake(WorkloadId workload, const Event& cause);
    /// What made the present sync necessary.
    std::optional<EventId> cause() const { return m_cause; }
    /// Returns false if a quota or a LimitRange refuses the Pod.
    bool createPod(RevisionId revision, std::string name,
                   const std::shared_ptr<const PodTemplate>& written, PodSlot slot);
    void recordCreationRefusal(RevisionId revision, const CreationRefusal& refusal);
    void deletePod(const Pod& pod, DeleteReason reason);

private:
    void sync(const Workload& workload);
    void updateRevision(const Workload& workload);
    void truncateHistory(const Workload& workload);

    std::string_view m_kind;
    WorkKind m_work;
    IdMap<WorkloadId, std::optional<EventId>> m_causes;
    std::optional<EventId> m_cause;
    std::optional<RevisionId> m_refusedNow; ///< in the present sync
    std::set<WorkloadId> m_refused;
    std::set<WorkloadId> m_synced;
    /// The last template that was admitted, and the result, for the next Pods to share.
    std::pair<std::shared_ptr<const PodTemplate>, std::shared_ptr<const PodTemplate>> m_admitted;
};

} // namespace rollscope::kubernetes
