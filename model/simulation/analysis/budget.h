#pragma once

#include "model/input/scenario.h"
#include "model/simulation/analysis/free_room.h"
#include "model/simulation/analysis/summary.h"

#include <optional>
#include <span>
#include <stop_token>
#include <string>

namespace rollscope::simulation {

inline constexpr int usualRecoveryPods = 1;

/// What a rollout needs of one resource, against the room that its Pods can use.
struct Budget {
    std::string resource;
    Amount steady = 0;      ///< the replicas, in the larger of the old and the new shape
    Amount surge = 0;       ///< in the new shape
    Amount terminating = 0; ///< the most at once, where room is unlimited
    Amount largerPod = 0;   ///< what each Pod of the recovery margin takes
    int recoveryPods = usualRecoveryPods;
    std::optional<FreeRoom> room; ///< were the Deployment's Pods gone; nothing if it is invented

    Amount recovery() const { return largerPod * recoveryPods; }
    Amount needed() const { return steady + surge + terminating + recovery(); }
    /// How much more is needed than is schedulable: 0 or less if it fits, or if nobody knows.
    Amount shortfall() const { return room ? needed() - room->usable : 0; }
};

/// What keeps a rollout from ever completing. Where several hold, the first is named.
enum class Obstacle {
    None,
    NeverReady, ///< the new Pods have their room, and fail
    Volume,     ///< an old Pod holds the new one's volume
    Lock,       ///< or its lock
    Room,       ///< no node takes a new Pod
    Quota,      ///< the API server refuses one
    OldPods,    ///< Recreate waits for old Pods that never go
};

/// From the diagnosis of the focus at the end of the run.
Obstacle obstacleOf(const Trace& trace, Outcome outcome);

/// Whether a new Pod waits for what only an old one can give up.
bool isDeadlock(Obstacle obstacle);

/// How the focus Deployment's Pods waited for room.
struct Waits {
    int pods = 0; ///< for a node
    Duration longest = 0s;
    bool forQuota = false;

    bool any() const { return pods > 0 || forQuota; }
};

Waits waitsOf(const Trace& trace);

enum class Verdict {
    Fits,
    Tight,     ///< short of the budget, but no Pod waits
    Waits,     ///< Pods wait for room
    Deadlocks, ///< it never completes
    Refused,   ///< by the API server
};

std::string_view verdictName(Verdict verdict);

/// What goes wrong with a release, whatever the budget says. Where several hold, the first counts.
enum class ReleaseFailure { None, Refused, Stalls, EndsDown, Paused, Unfinished, PassesDeadline };

ReleaseFailure failureOf(const Figures& figures);

/// With a decisive note the run may be wrong about anything but a refusal.
bool isCertainProblem(ReleaseFailure failure, std::span<const Note> notes);

/// The budget of a track's first release, and what came of it when it was played.
struct Preflight {
    std::shared_ptr<const Deployment> deployment; ///< as that release leaves it
    Budget budget;                                ///< of the scarcest resource
    Figures figures;
    Obstacle obstacle = Obstacle::None;
    /// Of the new Pods or their ReplicaSet, if it still holds at the end.
    std::shared_ptr<const CreationRefusal> refusal;
    /// The gravest among the other Deployments that the script changes.
    ReleaseFailure othersFailure = ReleaseFailure::None;
    bool hasRelease = false; ///< without one, nothing was played that could terminate or wait
    int rollouts = 0;        ///< the figures span them all
    bool hasOldPodsLeft = false;
    Waits waits;
    bool othersWait = false;           ///< Pods of another Deployment that the script changes
    std::optional<FreeRoom> roomAtEnd; ///< of that resource
    /// The progress deadline that it would need with just enough room, if its own is too short.
    std::optional<Duration> deadlineWithMoreRoom;
    std::vector<Note> decisiveNotes;

    /// Nothing on an invented cluster or with a decisive note: such a run proves nothing.
    std::optional<Verdict> verdict() const;
    /// Whether the verdict is due to another Deployment, which is refused or never completes.
    bool failsElsewhere() const;
    ReleaseFailure failure() const;
    /// A certain failure, or a verdict other than "fits".
    bool findsProblem() const;
};

/// `notes` are those of this run. Plays the track again with unlimited room, if it was short of
/// any. Throws Cancelled.
Preflight preflightOf(const Trace& trace, const Summary& summary, std::span<const Note> notes,
                      const std::stop_token& stop = {});

/// The resource of which the first release leaves the least to spare.
std::string scarcestResource(const Trace& trace);

/// The same track on nodes that are made to hold all the Pods that it could ever have.
Track onRoomyNodes(Track track);

} // namespace rollscope::simulation
