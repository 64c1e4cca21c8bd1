#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace rollscope::kubernetes {

/// A StatefulSet's Pods that exist. A name is free only when its Pod is gone, so there is at most
/// one for each ordinal.
std::map<int, const Pod*> podsByOrdinal(const Frame& frame, const Workload& set);

/// The numbers in a StatefulSet's status (computeReplicaStatus).
struct StatefulSetCounts {
    int existing = 0;
    int ready = 0; ///< terminating ones too, until they are reported otherwise
    int available = 0;
    int settled = 0; ///< active Pods of the settled revision
    int updated = 0; ///< active Pods of the current template
};

StatefulSetCounts statefulSetCounts(const Frame& frame, const Workload& set);

/// What the controller does next (updateStatefulSet).
struct StatefulSetSync {
    struct Creation {
        int ordinal = 0;
        RevisionId revision{};
    };
    std::vector<Creation> creations;
    std::vector<PodId> surplus;    ///< to delete, since their ordinals are not wanted
    std::optional<PodId> outdated; ///< to delete, so that it is replaced
    std::optional<PodId> awaited;  ///< with nothing to do: it must become available, or go
};

/// The StatefulSet must have a revision for its template.
StatefulSetSync planSync(const Frame& frame, const Workload& set);

/// A revision's template with one Pod's labels, host name and claims (newStatefulSetPod).
std::shared_ptr<const PodTemplate> statefulPodTemplate(const StatefulSet& set,
                                                       const Revision& revision, int ordinal);
/// The PersistentVolumeClaim that a claim template gives one ordinal.
Value claimTree(const StatefulSet& set, const Value& claimTemplate, int ordinal);

} // namespace rollscope::kubernetes
