#pragma once

#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/scheduler/filter_failure.h"

#include <optional>
#include <string_view>
#include <vector>

namespace rollscope::simulation {

/// Why a Pod or a rollout is not healthy, the most severe first.
enum class FindingKind {
    NodeLost,
    OutOfMemory,
    Crashes,
    RejectsConfig,
    LacksConfig,
    Reported,      ///< a real kubelet or scheduler gives a reason that the model cannot work out
    ProbePort,     ///< a probe asks a port where nothing listens
    KilledByProbe, ///< by its liveness or startup probe
    PullFails,
    NeverServes,  ///< the process has started, and cannot serve
    GateNeverSet, ///< its containers are ready, and nothing sets its readiness gate
    Hung,
    DependencyAway,
    WrongPort,
    FailsRequests,
    NothingSelected, ///< the workload's Service selects no Pod
    NotRegistered,   ///< the rollout counts it as available, and the gateway has not added it yet
    InsufficientResources,
    PlacementRules,
    VolumeElsewhere, ///< the nodes that are left cannot reach its volumes
    Gated,           ///< by a scheduling gate
    ClaimInUse,      ///< another Pod uses its ReadWriteOncePod claim, so it cannot be scheduled
    MultiAttach,
    AwaitsLock,
    OverQuota,
    EvictionBlocked,
    NoCpuRequest,  ///< so its autoscaler cannot compute a utilization
    AtMaxReplicas, ///< its autoscaler wants more
    Paused,        ///< or held by a partition, or by OnDelete
    AwaitsNode,    ///< a node that it fits on is being provisioned
    AwaitsVictims, ///< it has preempted Pods, which are still terminating
    AwaitsOldPods, ///< Recreate has made no new Pod yet
    Starting,      ///< it only needs more time
};

/// How many nodes reject a Pod for one kind of reason, and the node that is closest to fitting.
struct NodeRejection {
    int nodes = 0;
    NodeId node{};
    FilterFailure filterFailure;
};

/// One problem, and the Pods of one revision that have it.
struct Finding {
    FindingKind kind = FindingKind::Starting;
    std::optional<WorkloadId> workload;
    std::optional<RevisionId> revision;
    std::vector<PodId> pods;
    int missing = 0;       ///< Pods that are wanted, and were never created
    int container = 0;     ///< the index of the affected container
    bool areReady = false; ///< the Pods are Ready despite the problem
    std::optional<NodeRejection> rejection;
    std::shared_ptr<const Service> service; ///< for NothingSelected
};

struct Diagnosis {
    std::vector<Finding> findings; ///< the most severe first
    int notServing = 0; ///< distinct Pods in the findings that do not serve, plus missing Pods
};

/// Finds the problems of every workload. It reads only the frame, so it works at any step.
Diagnosis diagnose(const Frame& frame);

/// An unschedulable Pod can have several findings, since nodes reject it for different reasons.
std::vector<Finding> diagnose(const Frame& frame, const Pod& pod);

/// How many more Pods a revision would have if none were refused.
int missingPods(const Workload& workload, const Revision& revision);

/// False for the temporary states of a healthy rollout.
bool needsAttention(const Frame& frame, const Finding& finding);

/// The `cause` in `run --json`, such as "insufficientResources". Empty if the finding does not keep
/// Pods from being ready, or the format has no name for it.
std::string_view causeName(const Frame& frame, const Finding& finding);

} // namespace rollscope::simulation
