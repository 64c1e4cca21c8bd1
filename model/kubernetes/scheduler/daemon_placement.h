#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <memory>

namespace rollscope::kubernetes {

/// A DaemonSet's template with the tolerations that its controller adds
/// (AddOrUpdateDaemonPodTolerations).
std::shared_ptr<PodTemplate> daemonPodTemplate(const PodTemplate& written);

/// What a DaemonSet wants of a node (NodeShouldRunDaemonPod).
enum class Eligibility {
    None,
    KeepsPod, ///< a NoSchedule taint allows no new Pod, but one that is there stays
    NeedsPod,
};

/// The placement is that of daemonPodTemplate.
Eligibility eligibilityOf(const Placement& placement, const Node& node);

/// The numbers in a DaemonSet's status, which are all of nodes. A node with two Pods is counted by
/// its older one (updateDaemonSetStatus).
struct DaemonSetCounts {
    int desired = 0;
    int scheduled = 0;
    int misscheduled = 0;
    int ready = 0;
    int available = 0;
    int updated = 0;
};

DaemonSetCounts daemonSetCounts(const Frame& frame, const Workload& set);

} // namespace rollscope::kubernetes
