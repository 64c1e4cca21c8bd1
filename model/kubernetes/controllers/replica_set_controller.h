#pragma once

#include "model/kubernetes/controllers/deletion_order.h"
#include "model/kubernetes/runtime/simulation.h"

#include <map>
#include <set>
#include <string>

namespace rollscope::kubernetes {

/// Keeps as many active Pods as each ReplicaSet wants.
class ReplicaSetController : public Component {
public:
    using Component::Component;

    void notice(const Event& event) override;
    void act();

private:
    void wake(RevisionId id, const Event& cause);
    void manageReplicas(const Revision& replicaSet);
    std::optional<CreationRefusal> createPods(const Revision& replicaSet, int count);

    IdMap<RevisionId, std::optional<EventId>> m_causes;
    /// Each ReplicaSet's template with the LimitRanges' defaults, for its new Pods to share.
    IdMap<RevisionId, std::shared_ptr<const PodTemplate>> m_newPods;
    PodsPerNode m_podsPerNode;
    std::set<RevisionId> m_refused;
    std::map<std::string, int> m_podsNamed; ///< by ReplicaSet name, which can be reused
};

/// Counts a Pod as available once it has been Ready for its revision's minReadySeconds.
class AvailabilityTracker : public Component {
public:
    using Component::Component;

    void notice(const Event& event) override;
    void act();
};

} // namespace rollscope::kubernetes
