#pragma once

#include "model/input/scenario.h"
#include "model/simulation/analysis/free_capacity.h"
#include "model/simulation/analysis/summary.h"

#include <optional>
#include <span>
#include <stop_token>
#include <string>

namespace rollscope::simulation {

inline constexpr int usualRecoveryPods = 1;

/// The capacity budget: how much of one resource a rollout needs, and how much its Pods can use.
struct Budget {
    std::string resource;
    Amount steady = 0;      ///< replicas x the larger of the old and the new Pod's request
    Amount surge = 0;       ///< surge Pods x the new Pod's request
    Amount terminating = 0; ///< the peak held by terminating Pods, with unlimited capacity
    Amount largerPod = 0;   ///< the request of one Pod of the recovery margin
    int recoveryPods = usualRecoveryPods;
    std::optional<FreeCapacity>
        room; ///< without the workload's Pods; nothing on a generated cluster

    Amount recovery() const { return largerPod * recoveryPods; }
    Amount needed() const { return steady + surge + terminating + recovery(); }
    /// The need minus the usable capacity: 0 or less if it fits, and 0 if the capacity is unknown.
    Amount shortfall() const { return room ? needed() - room->usable : 0; }
};

/// Why a rollout never completes. If several apply, the first is reported.
enum class StallReason {
    None,
    NeverReady, ///< the new Pods are scheduled, but fail
    Volume,     ///< an old Pod holds the new one's volume
    Lock,       ///< an old Pod holds the new one's lock
    Room,       ///< a new Pod fits on no node
    Quota,      ///< a quota refuses a new Pod or revision
    OldPods,    ///< Recreate waits for old Pods that never terminate
};

/// From the diagnosis of the focus at the end of the run.
StallReason stallReasonOf(const Trace& trace, Outcome outcome);

/// Whether a new Pod waits for something that only an old Pod can release.
bool isDeadlock(StallReason stallReason);

/// How many of the focus workload's Pods waited for a node or for quota, and for how long.
struct PodWaits {
    int pods = 0;         ///< that waited for a node
    int stillPending = 0; ///< of those, at the end of the run
    Duration longest = 0s;
    bool forQuota = false;

    bool any() const { return pods > 0 || forQuota; }
};

PodWaits waitsOf(const Trace& trace);

/// The nodes that node groups gained during a run.
struct AddedNodes {
    int count = 0;
    Duration nodeTime = 0s; ///< summed, from when each joined to the end of the run
};

AddedNodes addedNodesOf(const Trace& trace);

enum class Verdict {
    Fits,
    Tight,     ///< there is less than the budget needs, but no Pod waits
    Waits,     ///< Pods wait for room
    Deadlocks, ///< it never completes
    Refused,   ///< by the API server
};

std::string_view verdictName(Verdict verdict);

/// How a release fails, regardless of capacity. If several apply, the first is reported.
enum class ReleaseFailure { None, Refused, Stalls, EndsDown, Paused, Unfinished, PassesDeadline };

/// Whether a failure would also happen on a cluster. With a decisive note, only a refusal is
/// certain.
bool isCertainProblem(ReleaseFailure failure, std::span<const Note> notes);

/// The capacity budget of a track's first release, and the result of simulating it.
struct CapacityCheck {
    std::shared_ptr<const WorkloadObject> workload; ///< after that release
    Budget budget;                                  ///< of the scarcest resource
    Figures figures;
    StallReason stallReason = StallReason::None;
    /// Why the new Pods or their revision cannot be created at the end of the run; may be null.
    std::shared_ptr<const CreationRefusal> refusal;
    /// The most severe failure among the other workloads that the script changes.
    ReleaseFailure othersFailure = ReleaseFailure::None;
    bool hasRelease = false; ///< without a release, no Pod terminates or waits
    int rollouts = 0;        ///< `figures` covers all of them
    bool hasOldPodsLeft = false;
    PodWaits waits;
    AddedNodes addedNodes;
    bool endsBeforeNewNode = false; ///< `until` comes while a Pod waits for a node that will join
    int preemptedPods = 0;          ///< of its own
    bool othersWait = false;        ///< Pods of another workload that the script changes
    std::optional<FreeCapacity> roomAtEnd; ///< of the budget's resource
    /// The progress deadline needed once there is just enough capacity, if its own is too short.
    std::optional<Duration> deadlineWithMoreRoom;
    std::vector<Note> decisiveNotes;

    /// Nothing on a generated cluster or with a decisive note, since the run may not match a real
    /// one.
    std::optional<Verdict> verdict() const;
    /// Whether the verdict is due to another workload, which is refused or never completes.
    bool failsDueToOtherWorkload() const;
    ReleaseFailure failure() const;
    /// A certain failure, or a verdict other than "fits".
    bool findsProblem() const;
};

/// `notes` are those of this run. If the run lacked capacity, simulates the track again with
/// unlimited capacity. Throws Cancelled.
CapacityCheck checkCapacity(const Trace& trace, const Summary& summary, std::span<const Note> notes,
                            const std::stop_token& stop = {});

/// The resource of which the first release leaves the least to spare.
std::string scarcestResource(const Trace& trace);

/// The same track on generated nodes that hold all the Pods that it could ever have.
Track withEnoughNodes(Track track);

} // namespace rollscope::simulation
