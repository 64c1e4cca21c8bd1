#pragma once

#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/scheduler/objection.h"

#include <optional>
#include <string_view>
#include <vector>

namespace rollscope::simulation {

/// What is the matter, the gravest first.
enum class Trouble {
    NodeLost,
    OutOfMemory,
    Crashes,
    RejectsConfig,
    LacksConfig,
    ProbePort,     ///< a probe asks a port where nothing listens
    KilledByProbe, ///< its liveness or startup probe
    PullFails,
    NeverServes, ///< the process has started, and cannot serve
    Hung,
    DependencyAway,
    WrongPort,
    FailsRequests,
    NothingSelected, ///< the Deployment's Service selects no Pod
    NoRoom,
    NoPlace,
    ClaimInUse, ///< ReadWriteOncePod, which keeps it from being bound
    MultiAttach,
    AwaitsLock,
    OverQuota,
    EvictionBlocked,
    Paused,
    AwaitsOldPods, ///< Recreate has made no new Pod yet
    Starting,      ///< it only needs more time
};

/// The nodes that turn a Pod away for one kind of reason, and the one that comes closest.
struct Rejection {
    int nodes = 0;
    NodeId node{};
    Objection objection;
};

/// Like Pods with one trouble.
struct Finding {
    Trouble trouble = Trouble::Starting;
    std::optional<DeploymentId> deployment;
    std::optional<ReplicaSetId> replicaSet;
    std::vector<PodId> pods;
    int missing = 0;       ///< Pods that are wanted, and were never created
    int container = 0;     ///< the one that is in trouble
    bool areReady = false; ///< Kubernetes counts these Pods as Ready all the same
    std::optional<Rejection> rejection;
    std::shared_ptr<const Service> service; ///< for NothingSelected
};

struct Diagnosis {
    std::vector<Finding> findings; ///< the gravest first
    int notServing = 0;            ///< of their Pods and missing Pods, each once
};

/// What is wrong in every Deployment. It reads the state alone, so it holds at any step.
Diagnosis diagnose(const Frame& frame);

/// A Pod that no node takes can have several findings, as each node has its own reason.
std::vector<Finding> diagnose(const Frame& frame, const Pod& pod);

/// False for what passes by itself in a healthy rollout.
bool needsAttention(const Frame& frame, const Finding& finding);

/// As `run --json` spells it: "insufficientResources". Empty for a trouble that is no reason why
/// Pods are not ready, or that the format has no name for.
std::string_view causeName(const Frame& frame, const Finding& finding);

} // namespace rollscope::simulation
