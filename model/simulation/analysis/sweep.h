#pragma once

#include "model/simulation/analysis/budget.h"

#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

namespace rollscope::simulation {

/// One run of a scenario under other bounds.
struct SweepCell {
    Bounds bounds;
    bool wasPlayed = false; ///< it was not, if it would pass one of a run's limits
    Figures figures;
    Obstacle obstacle = Obstacle::None;
    std::vector<ResourcePeak> resources;
    Waits waits;
    /// If it completes after passing the progress deadline: a deadline that a second run kept.
    std::optional<Duration> raisedDeadline;

    bool completes() const { return figures.duration.has_value(); }
    Amount peakDemand(std::string_view resource) const;
};

/// maxSurge by maxUnavailable, as Pod counts: 0 to 4, 25%, 50%, 100% and the present value.
struct Sweep {
    std::vector<int> surges;
    std::vector<int> unavailables;
    std::vector<SweepCell> cells; ///< by surge, then by unavailable; without 0/0

    /// Null for 0/0.
    const SweepCell* find(int surge, int unavailable) const;
    /// The fastest that keeps so many Pods Ready; of equals, the one that asks for the least.
    /// One that passes the progress deadline, or has downtime while Ready Pods are asked for, is
    /// taken only if the others do too. Null if none completes with so many.
    const SweepCell* best(int fewestReady, std::string_view resource) const;
    /// The best of those that complete with the most Pods Ready. Null if none completes.
    const SweepCell* safest(std::string_view resource) const;
    /// The best of those under which no Pod waits for room. Null if there is none.
    const SweepCell* bestWithoutWaits(int fewestReady, std::string_view resource) const;
    /// The best, or failing that, the safest.
    const SweepCell* advised(int fewestReady, std::string_view resource) const;
};

/// The cells of a track's sweep, none of them played yet.
Sweep sweepGrid(const Track& track);

/// Called as each cell has been played, from several threads at once.
using CellPlayed = std::function<void(std::size_t cell, const Trace&, const Summary&)>;

/// Plays every cell, on every core. Throws Cancelled.
Sweep sweepOf(const Track& track, const std::stop_token& stop = {}, const CellPlayed& played = {});

/// The fewest Ready Pods that a Deployment's own strategy accepts.
int acceptedReady(const Deployment& deployment);

/// What gives a Deployment these bounds, as a track's `patch` or for `kubectl patch`.
Value boundsPatch(const Bounds& bounds, std::optional<Duration> progressDeadline = {});

/// The trees in a track's files that would replace this Deployment.
std::vector<Value*> appliedVersions(decltype(Track::files)& files, const Deployment& deployment);

/// The track with another version of its focus among its objects.
Track withFocusReplaced(Track track, const std::shared_ptr<const Deployment>& focus);

/// The files that a track applies, with these bounds on its Deployment: they would undo a patch.
decltype(Track::files) filesWithBounds(const Track& track, const Bounds& bounds);

} // namespace rollscope::simulation
