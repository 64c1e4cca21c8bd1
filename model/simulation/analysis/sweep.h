#pragma once

#include "model/simulation/analysis/budget.h"

#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

namespace rollscope::simulation {

/// One run of a scenario with other values of maxSurge and maxUnavailable.
struct SweepCell {
    Bounds bounds;
    bool wasPlayed = false; ///< false if the run would exceed a limit
    Figures figures;
    StallReason stallReason = StallReason::None;
    std::vector<ResourcePeak> resources;
    PodWaits waits;
    /// If it completes after its progress deadline: a longer deadline, which a second run has met.
    std::optional<Duration> raisedDeadline;

    bool completes() const { return figures.duration.has_value(); }
    Amount peakDemand(std::string_view resource) const;
};

/// maxSurge by maxUnavailable, as Pod counts: 0 to 4, 25%, 50%, 100% and the present value.
struct BoundsSweep {
    std::vector<int> surges;
    std::vector<int> unavailables;
    std::vector<SweepCell> cells; ///< by surge, then by unavailable; without 0/0

    /// Null for 0/0.
    const SweepCell* find(int surge, int unavailable) const;
    /// The fastest cell that keeps `fewestReady` Pods Ready; ties go to the lowest peak demand. If
    /// Ready Pods are required, the least downtime comes before that. A cell that exceeds the
    /// progress deadline is chosen only if all the others do too. Null if no cell completes with
    /// that many.
    const SweepCell* best(int fewestReady, std::string_view resource) const;
    /// The best of those that complete with the most Pods Ready. Null if none completes.
    const SweepCell* safest(std::string_view resource) const;
    /// The best of the cells in which no Pod waits for a node or for quota. Null if there is none.
    const SweepCell* bestWithoutWaits(int fewestReady, std::string_view resource) const;
    /// The best, or failing that, the safest.
    const SweepCell* advised(int fewestReady, std::string_view resource) const;
};

/// The cells of a track's sweep, not yet simulated. A DaemonSet may set only one of the two, and a
/// StatefulSet has no cells.
BoundsSweep sweepGrid(const Track& track);

/// Called after each cell is simulated, from several threads at once.
using CellPlayed = std::function<void(std::size_t cell, const Trace&, const Summary&)>;

/// Simulates every cell, in parallel. Throws Cancelled.
BoundsSweep sweepOf(const Track& track, const std::stop_token& stop = {},
                    const CellPlayed& played = {});

/// The fewest Ready Pods that a workload's own strategy accepts.
int minReadyAllowed(const WorkloadObject& workload);

/// Whether its kind has maxSurge and maxUnavailable.
bool hasBounds(const WorkloadObject& workload);
/// The patch that gives a workload these bounds, for a track's `patch` or `kubectl patch`.
Value boundsPatch(const WorkloadObject& workload, const Bounds& bounds,
                  std::optional<Duration> progressDeadline = {});

/// The trees in a track's files that would replace this workload.
std::vector<Value*> appliedVersions(decltype(Track::files)& files, const WorkloadObject& workload);

/// The track with another version of its focus among its objects.
Track withFocusReplaced(Track track, const std::shared_ptr<const WorkloadObject>& focus);

/// A track's files with these bounds set on its workload, so that applying them keeps the bounds.
decltype(Track::files) filesWithBounds(const Track& track, const Bounds& bounds);

} // namespace rollscope::simulation
