#pragma once

#include "model/simulation/analysis/pod_lives.h"
#include "model/simulation/analysis/summary.h"

#include <compare>
#include <optional>
#include <string>
#include <vector>

namespace rollscope::simulation {

/// What Pods do with a resource, in the order that a chart stacks them.
enum class PodActivity { Serving, Loading, Failing, Terminating, Waiting };

/// The Pods of one version in one state.
struct UsageGroup {
    PodActivity use = PodActivity::Serving;
    int hue = -1;        ///< negative for Pods that no workload owns
    std::string version; ///< empty for Pods that no workload owns
    auto operator<=>(const UsageGroup&) const = default;
};

/// One resource over the whole cluster, from the end of one instant until the next.
struct UsageLevel {
    Time at = 0s;
    Amount capacity = 0;         ///< of the nodes that are alive
    std::vector<Amount> amounts; ///< parallel to UsageOverTime::groups
    Amount serving = 0;
    Amount occupied = 0; ///< by bound Pods
    Amount demanded = 0; ///< by bound and Pending Pods
};

struct UsageOverTime {
    std::vector<UsageGroup> groups; ///< sorted
    std::vector<UsageLevel> levels; ///< the first is at t = 0

    const UsageLevel& levelAt(Time time) const;
    /// The first level with the highest demand up to a time.
    const UsageLevel& peakUntil(Time time) const;
    /// Whether demand has come close enough to capacity for one chart to show both legibly.
    bool nearsCapacityBy(Time time) const;
};

/// One Pod's request for a resource. It is 1 for "pods".
Amount requestOf(const PodTemplate& podTemplate, std::string_view resource);

UsageOverTime usageOverTime(const Trace& trace, const Table<PodId, PodLife>& lives,
                            std::string_view resource);

/// The resources that any Pod of the run requests: devices first, and "pods" always last.
std::vector<std::string> requestedResources(const Trace& trace);

/// The time that a Pod spends in a lane. Its PodLife has its states during that time.
struct LaneInterval {
    PodId pod{};
    Interval during;
};

/// One GPU or MIG slice. For a resource that is not a device, one slot for a Pod on a node.
struct CapacityLane {
    std::optional<NodeId> node;      ///< nothing for a slot in the scheduler's queue
    int number = 0;                  ///< on its node, or in the queue
    std::vector<LaneInterval> stays; ///< in order of time; no two overlap
};

struct CapacityLanes {
    bool areDevices = false;
    std::vector<CapacityLane> waiting;
    std::vector<CapacityLane> held; ///< node by node
};

/// Assigns Pods to lanes. Kubernetes does not say which device a Pod gets, so it gets the first
/// free one.
CapacityLanes capacityLanes(const Trace& trace, const Table<PodId, PodLife>& lives,
                            std::string_view resource);

} // namespace rollscope::simulation
