#include "model/explanation/wording/comparison_words.h"

#include "model/base/limits.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/explanation/wording/summary_words.h"
#include "model/explanation/wording/words.h"
#include "model/simulation/analysis/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace rollscope::explanation {
namespace {

/// A cell and its rank (lower is better). A cell without a cost is not ranked.
struct RankedCell {
    ComparisonTable::Cell cell;
    std::optional<double> cost;
};

constexpr double worstCost = std::numeric_limits<double>::infinity();

struct TrackResult : TrackCosts, ComparedTrack {
    bool lacksProbe = false;
};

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

RankedCell extraCapacityCell(const TrackResult& costs)
{
    const int extra = costs.extraPods();
    std::string text =
        extra == 0 ? "none" : fmt::format("+{} {}", extra, agree(extra, "Pod", "Pods"));
    if (extra > 0 && costs.startingPods > 0) {
        text += fmt::format(" ({}%)", std::lround(100.0 * extra / costs.startingPods));
    }
    // A rollout that stalls or is refused has saved nothing by using less room.
    const Outcome outcome = costs.figures.outcome;
    const bool isRanked = outcome != Outcome::Stalled && outcome != Outcome::Refused;
    return {{text}, isRanked ? std::optional<double>(extra) : std::nullopt};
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
    const double retryShare =
        static_cast<double>(costs.requests->retries) / (2.0 * limits::requests);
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
                isLate || costs.lacksProbe ? worstCost : toSeconds(*duration)};
    }
    if (costs.timeToFinish) {
        return {{durationText(*costs.timeToFinish)}, toSeconds(*costs.timeToFinish)};
    }
    if (!costs.hasRelease) {
        return {{"no release"}};
    }
    return costs.rollback ? RankedCell{{"rolled back first"}}
                          : RankedCell{{"did not finish"}, worstCost};
}

RankedCell rollbackCell(const TrackResult& costs)
{
    if (!costs.rollback) {
        return costs.hasFailedUndo ? RankedCell{{"undo failed", true}, worstCost}
                                   : RankedCell{{"no rollback"}};
    }
    const std::optional<Duration>& took = costs.rollback->took;
    return took ? RankedCell{{durationText(*took)}, toSeconds(*took)}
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
    for (RankedCell& each : ranked) {
        each.cell.isBest = costs.size() > 1 && each.cost == *costs.begin();
        cells.push_back(std::move(each.cell));
    }
    return cells;
}

} // namespace

ComparisonTable comparisonTable(const std::vector<ComparedTrack>& tracks)
{
    ComparisonTable table;
    std::vector<TrackResult> costs;
    for (const ComparedTrack& track : tracks) {
        table.tracks.push_back(track.trace->track().name);
        const Frame& last = track.trace->lastFrame();
        costs.push_back(
            {costsOf(*track.trace), track, !missingProbeText(last, last.focus).empty()});
    }
    const bool hasSeveral = std::ranges::any_of(tracks, [](const ComparedTrack& each) {
        return each.trace->lastFrame().workloads.size() > 1;
    });
    table.caption =
        hasSeveral ? "Across all Deployments that receive traffic" : "The result of each track";

    const auto add = [&](const char* title, const char* meaning, auto cellOf) {
        table.columns.push_back({title, meaning, columnCells(costs, cellOf)});
    };
    add("Downtime", "Time in which no request can be answered.", downtimeCell);
    add("Extra capacity",
        "The most Pods on nodes at once, terminating ones too, beyond the replicas at the start.",
        extraCapacityCell);
    if (std::ranges::any_of(costs,
                            [](const TrackResult& each) { return each.requests.has_value(); })) {
        add("Failed requests", "Requests that failed or were cut, after all their retries.",
            harmedCell);
    }
    add("Time to roll out", "From the first change until the new version has taken over.",
        finishCell);
    if (std::ranges::any_of(
            costs, [](const TrackResult& each) { return each.rollback || each.hasFailedUndo; })) {
        add("Time to roll back", "From the command until the bad version gets no more requests.",
            rollbackCell);
    }
    return table;
}

} // namespace rollscope::explanation
