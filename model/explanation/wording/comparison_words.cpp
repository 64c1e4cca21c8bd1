#include "model/explanation/wording/comparison_words.h"

#include "model/explanation/wording/pitfall_words.h"
#include "model/explanation/wording/summary_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "model/simulation/analysis/budget.h"
#include "model/simulation/analysis/comparison.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace rollscope::explanation {
namespace {

/// A cell and its rank (lower is better). Only harm and failure are ranked: a rollout that is
/// faster or smaller than another has paid for that elsewhere, and is not the better one.
struct RankedCell {
    ComparisonTable::Cell cell;
    std::optional<double> cost;
};

constexpr double worstCost = std::numeric_limits<double>::infinity();

struct TrackResult : TrackCosts, ComparedTrack {
    bool lacksProbe = false;
    bool isOnlyWorkload = false;
    Summary summary;
    Duration longestWait = 0s; ///< for a node
    int addedNodes = 0;
    int longestQueue = 0;
    double slowestAnswers = 0; ///< the highest mean latency of an interval, in seconds

    bool losesRequests() const
    {
        return requests && requests->harmed() + requests->retries + hungRequests > 0;
    }
};

TrackResult trackResultOf(const ComparedTrack& track)
{
    const Trace& trace = *track.trace;
    const Frame& last = trace.lastFrame();
    TrackResult result{costsOf(trace),
                       track,
                       !missingProbeText(last, last.focus).empty(),
                       last.workloads.size() == 1,
                       summarize(trace),
                       waitsOf(trace).longest,
                       addedNodesOf(trace).count};
    if (const TrafficLog* traffic = trace.traffic()) {
        for (const TrafficSample& mark : traffic->marks) {
            result.longestQueue = std::max(result.longestQueue, mark.queued);
        }
        for (const TrafficInterval& interval : traffic->intervals) {
            for (const auto& [revision, counts] : interval.revisions) {
                if (counts.served > 0) {
                    result.slowestAnswers = std::max(
                        result.slowestAnswers, counts.latency / static_cast<double>(counts.served));
                }
            }
        }
    }
    return result;
}

/// The longest downtime of any changed Deployment, which is named unless it is the focus.
RankedCell downtimeCell(const TrackResult& result)
{
    const auto cellOf = [](const Figures& figures) -> RankedCell {
        return {{downtimeText(figures), figures.downtime > 0s || figures.downAtEnd},
                figures.downAtEnd ? worstCost : toSeconds(figures.downtime)};
    };
    RankedCell worst = cellOf(result.figures);
    for (const Summary& other : result.others) {
        if (RankedCell ranked = cellOf(other.figures); ranked.cost > worst.cost) {
            ranked.cell.text +=
                fmt::format(" ({})", workloadName(result.trace->lastFrame(), other.workload));
            worst = std::move(ranked);
        }
    }
    return worst;
}

/// Terminating Pods are given apart, since maxSurge does not count them.
RankedCell extraCapacityCell(const TrackResult& costs)
{
    const int extra = costs.extraPods();
    int surge = costs.isOnlyWorkload ? 0 : extra;
    for (const WorkloadSample& sample : costs.summary.samples) {
        const int active = sample.counts.active() - sample.counts.pending;
        surge = std::clamp(active - costs.startingPods, surge, extra);
    }
    std::vector<std::string> parts;
    if (surge > 0) {
        parts.push_back(fmt::format("{} {}", surge, agree(surge, "Pod", "Pods")));
    }
    if (extra > surge) {
        parts.push_back(fmt::format("{} terminating", extra - surge));
    }
    return {{parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, " + "))}};
}

RankedCell fewestReadyCell(const TrackResult& result)
{
    return {{fmt::format("{} of {}", result.figures.minReady, result.startingPods)}};
}

RankedCell restartsCell(const TrackResult& result)
{
    return {{std::to_string(result.figures.restarts)}};
}

RankedCell overlapCell(const TrackResult& result)
{
    return {{result.figures.overlap > 0s ? durationText(result.figures.overlap) : "never"}};
}

RankedCell nodeWaitCell(const TrackResult& result)
{
    return {{durationText(result.longestWait)}};
}

RankedCell addedNodesCell(const TrackResult& result)
{
    return {{std::to_string(result.addedNodes)}};
}

bool hasQueue(const TrackResult& result)
{
    constexpr int steadyQueue = 5; // even enough Pods leave a few requests waiting
    return result.longestQueue > steadyQueue;
}

RankedCell queueCell(const TrackResult& result)
{
    return {{std::to_string(result.longestQueue), hasQueue(result)}, hasQueue(result) ? 1.0 : 0.0};
}

RankedCell latencyCell(const TrackResult& result)
{
    if (result.slowestAnswers == 0) {
        return {{"no answers"}};
    }
    const double seconds = result.slowestAnswers;
    return {{seconds < 1 ? fmt::format("{:.1f} s", seconds)
                         : durationText(std::chrono::seconds(std::lround(seconds)))}};
}

RankedCell harmedCell(const TrackResult& costs)
{
    if (!costs.requests) {
        return {{"no traffic"}};
    }
    const std::int64_t harmed = costs.requests->harmed();
    std::string text = fmt::format("{} of {}", harmed, costs.requests->arrived);
    if (costs.hungRequests > 0) {
        text += fmt::format(", {} hung", costs.hungRequests);
    } else if (costs.requests->retries > 0) {
        text += fmt::format(", {} retried", costs.requests->retries);
    }
    const std::int64_t lost = harmed + costs.hungRequests;
    // Retries only decide between tracks that lose the same number.
    const double retryShare = std::log1p(static_cast<double>(costs.requests->retries)) / 100;
    return {{text, lost > 0}, static_cast<double>(lost) + retryShare};
}

RankedCell finishCell(const TrackResult& costs)
{
    if (costs.figures.outcome == Outcome::Refused) {
        return {{"refused", true}, worstCost};
    }
    for (const Summary& other : costs.others) {
        const Outcome outcome = other.figures.outcome;
        if (!costs.rollback && (outcome == Outcome::Refused || outcome == Outcome::Stalled)) {
            const std::string name = workloadName(costs.trace->lastFrame(), other.workload);
            return {{fmt::format("{} ({})", outcomeName(outcome), name), true}, worstCost};
        }
    }
    // After a rollback, the focus's duration also covers the rollback itself.
    if (const auto duration = costs.figures.duration; duration && !costs.rollback) {
        const bool isLate = costs.figures.deadlineExceeded;
        return {{durationText(*duration) + (isLate ? ", past deadline" : "") +
                     (costs.lacksProbe ? ", no probe" : ""),
                 isLate},
                isLate || costs.lacksProbe ? worstCost : 0.0};
    }
    if (costs.timeToFinish) {
        return {{durationText(*costs.timeToFinish)}, 0.0};
    }
    if (!costs.hasRelease) {
        return {{"no release"}};
    }
    if (costs.rollback) {
        return {{"rolled back first"}};
    }
    return {{costs.figures.outcome == Outcome::Stalled ? "stalled" : "did not finish"}, worstCost};
}

/// A rollback is not over while the outage in which the bad version stopped goes on.
std::optional<Duration> recoveryTime(const TrackResult& costs, const Rollback& rollback)
{
    if (!rollback.took) {
        return std::nullopt;
    }
    const Time stopped = rollback.began + *rollback.took;
    const std::vector<Interval>& outages = costs.summary.outages;
    for (const Interval& outage : outages) {
        if (outage.from <= stopped && stopped <= outage.to) {
            const bool lasts = costs.figures.downAtEnd && &outage == &outages.back();
            return lasts ? std::nullopt : std::optional<Duration>(outage.to - rollback.began);
        }
    }
    return rollback.took;
}

RankedCell rollbackCell(const TrackResult& costs)
{
    if (!costs.rollback) {
        return costs.hasFailedUndo ? RankedCell{{"undo failed", true}, worstCost}
                                   : RankedCell{{"no rollback"}};
    }
    const std::optional<Duration> took = recoveryTime(costs, *costs.rollback);
    return took ? RankedCell{{durationText(*took)}, 0.0}
                : RankedCell{{"did not finish", true}, worstCost};
}

std::vector<ComparisonTable::Cell> columnCells(const std::vector<TrackResult>& tracks,
                                               RankedCell (*cellOf)(const TrackResult&))
{
    std::vector<RankedCell> ranked;
    std::set<double> costs;
    for (const TrackResult& track : tracks) {
        if (const std::optional<double> cost = ranked.emplace_back(cellOf(track)).cost) {
            costs.insert(*cost);
        }
    }
    std::vector<ComparisonTable::Cell> cells;
    for (std::size_t index = 0; index < ranked.size(); ++index) {
        RankedCell& each = ranked[index];
        // A tick anywhere in its row would commend a track that failed requests.
        const bool isHarmless = !harmedCell(tracks[index]).cell.isHarm;
        each.cell.isBest = isHarmless && costs.size() > 1 && each.cost == *costs.begin();
        cells.push_back(std::move(each.cell));
    }
    return cells;
}

template <typename Test>
bool holdsForSomeOnly(const std::vector<TrackResult>& tracks, Test test)
{
    return std::ranges::any_of(tracks, test) && !std::ranges::all_of(tracks, test);
}

/// Whether, among the tracks that lose no request, one answers much more slowly than another.
bool differInLatency(const std::vector<TrackResult>& tracks)
{
    std::set<double> slowest;
    for (const TrackResult& track : tracks) {
        if (track.slowestAnswers > 0 && !track.losesRequests()) {
            slowest.insert(track.slowestAnswers);
        }
    }
    return !slowest.empty() && *slowest.rbegin() > 1.5 * *slowest.begin();
}

/// Whether the tracks fall short of their replicas by different numbers, and not only by all of
/// them.
bool differInReadyPods(const std::vector<TrackResult>& tracks)
{
    std::set<int> missing;
    bool isPartly = false;
    for (const TrackResult& track : tracks) {
        missing.insert(track.startingPods - track.figures.minReady);
        isPartly |= track.figures.minReady > 0 && track.figures.minReady < track.startingPods;
    }
    return isPartly && missing.size() > 1 &&
           std::ranges::all_of(tracks, &TrackResult::isOnlyWorkload);
}

} // namespace

ComparisonTable comparisonTable(const std::vector<ComparedTrack>& tracks)
{
    using std::ranges::all_of;
    using std::ranges::any_of;
    ComparisonTable table;
    std::vector<TrackResult> results;
    results.reserve(tracks.size());
    for (const ComparedTrack& track : tracks) {
        table.tracks.push_back(track.trace->track().name);
        results.push_back(trackResultOf(track));
    }
    table.caption = all_of(results, &TrackResult::isOnlyWorkload)
                        ? "The result of each track"
                        : "Across all workloads that receive traffic";

    const auto addIf = [&](bool isTelling, const char* title, const char* meaning, auto cellOf) {
        if (isTelling) {
            table.columns.push_back({title, meaning, columnCells(results, cellOf)});
        }
    };
    // A rollout that does not finish has saved nothing by using less room.
    const auto finished = std::ranges::count_if(
        results, [](const auto& each) { return each.timeToFinish.has_value(); });
    const bool areAllPlainRollouts =
        finished == std::ssize(results) &&
        all_of(results, [](const auto& each) { return each.isOnlyWorkload && !each.rollback; });

    addIf(true, "Downtime", "Time in which no request can be answered.", downtimeCell);
    addIf(any_of(results, [](const auto& each) { return each.requests.has_value(); }),
          "Failed requests", "Requests that failed or were cut, after all their retries.",
          harmedCell);
    addIf(any_of(results, hasQueue) && !any_of(results, &TrackResult::losesRequests),
          "Most requests waiting", "The longest queue of requests that no Pod had room for.",
          queueCell);
    addIf(differInLatency(results), "Slowest answers",
          "The mean time to answer, when it was at its worst.", latencyCell);
    addIf(differInReadyPods(results), "Fewest Ready",
          "The fewest Ready Pods, of the replicas at the start.", fewestReadyCell);
    addIf(holdsForSomeOnly(results, [](const auto& each) { return each.figures.restarts > 0; }),
          "Restarts", "How often a container was restarted.", restartsCell);
    const bool addsNodes = any_of(results, [](const auto& each) { return each.addedNodes > 0; });
    addIf(addsNodes, "Nodes added", "The nodes that node groups gained.", addedNodesCell);
    addIf(areAllPlainRollouts && !addsNodes &&
              holdsForSomeOnly(results, [](const auto& each) { return each.figures.overlap > 0s; }),
          "Both versions ran", "Time with containers of two versions running.", overlapCell);
    addIf(areAllPlainRollouts &&
              holdsForSomeOnly(results, [](const auto& each) { return each.longestWait > 0s; }),
          "Wait for a node", "The longest that a Pod was Pending.", nodeWaitCell);
    addIf(finished >= std::min<std::ptrdiff_t>(std::ssize(results), 2), "Extra capacity",
          "The most Pods on nodes at once, beyond the replicas at the start.", extraCapacityCell);
    addIf(any_of(results,
                 [](const auto& each) {
                     return each.hasRelease || each.figures.outcome != Outcome::Complete ||
                            !each.others.empty();
                 }),
          "Time to roll out", "From the first change until the new version has taken over.",
          finishCell);
    addIf(any_of(results, [](const auto& each) { return each.rollback || each.hasFailedUndo; }),
          "Time to roll back",
          "From the command until the bad version gets no requests, and any outage is over.",
          rollbackCell);
    return table;
}

} // namespace rollscope::explanation
