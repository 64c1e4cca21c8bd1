#include "model/simulation/analysis/sweep.h"

#include "model/kubernetes/api/patch.h"
#include "model/kubernetes/api/read_object.h"
#include "model/simulation/analysis/deadline.h"
#include "model/simulation/engine/simulate.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <set>
#include <thread>

namespace rollscope::simulation {
namespace {

decltype(Track::files) filesWithPatch(const Track& track, const Value& patch)
{
    auto files = track.files;
    for (Value* tree : appliedVersions(files, *track.focus)) {
        *tree = strategicMerge(*tree, patch, Origin::Patch);
    }
    return files;
}

Trace playWithBounds(Track track, const Bounds& bounds, std::optional<Duration> progressDeadline,
                     const std::stop_token& stop)
{
    const Value patch = boundsPatch(*track.focus, bounds, progressDeadline);
    Problems problems;
    const std::optional<Object> patched =
        readObject(strategicMerge(track.focus->tree, patch, Origin::Patch), problems);
    problems.throwIfAnyError();
    const std::shared_ptr<WorkloadObject> changed = workloadIn(*patched)->copy();
    changed->replicas = track.focus->replicas;
    changed->unscaledTree = track.focus->unscaledTree;
    track.files = filesWithPatch(track, patch);
    track = withFocusReplaced(std::move(track), changed);
    // Generated nodes were sized for the original bounds.
    if (track.nodesAreGenerated) {
        track = withEnoughNodes(std::move(track));
    }
    return simulate(std::make_shared<const Track>(std::move(track)), stop);
}

/// What an autoscaler removes after the rollout is no cost of the bounds.
Figures figuresOfRollout(const Trace& trace, const Summary& summary)
{
    Figures figures = summary.figures;
    if (trace.lastFrame().focused().autoscaling && figures.duration) {
        for (const Event& event : trace.events()) {
            if (const auto* completed = event.as<RolloutCompleted>();
                completed != nullptr && completed->workload == summary.workload) {
                figures.minReady = summary.figuresUntil(event.at).minReady;
            }
        }
    }
    return figures;
}

/// For a run that exceeded its deadline: a longer one, if a second run meets it.
std::optional<Duration> testedDeadline(const Track& track, const Bounds& bounds, const Trace& trace,
                                       const std::stop_token& stop)
{
    const Frame& last = trace.lastFrame();
    const std::optional<Duration> deadline =
        raisedDeadline(*last.focused().object, stallsPastDeadline(trace)[last.focus]);
    if (!deadline) {
        return std::nullopt;
    }
    const Figures again = summarize(playWithBounds(track, bounds, deadline, stop)).figures;
    return again.duration && !again.deadlineExceeded ? deadline : std::nullopt;
}

template <typename Predicate>
const SweepCell* cheapestCell(const BoundsSweep& sweep, int fewestReady, std::string_view resource,
                              Predicate qualifies)
{
    const auto cost = [&](const SweepCell& cell) {
        const Figures& figures = cell.figures;
        return std::tuple(fewestReady > 0 && figures.downAtEnd,
                          fewestReady > 0 ? figures.downtime : Duration(), figures.deadlineExceeded,
                          figures.duration, figures.downtime, -figures.minReady,
                          cell.peakDemand(resource));
    };
    const SweepCell* found = nullptr;
    for (const SweepCell& cell : sweep.cells) {
        if (cell.completes() && cell.figures.minReady >= fewestReady && qualifies(cell) &&
            (found == nullptr || cost(cell) < cost(*found))) {
            found = &cell;
        }
    }
    return found;
}

} // namespace

Amount SweepCell::peakDemand(std::string_view resource) const
{
    const auto found = std::ranges::find(resources, resource, &ResourcePeak::resource);
    return found == resources.end() ? 0 : found->peakDemand;
}

const SweepCell* BoundsSweep::find(int surge, int unavailable) const
{
    const auto found = std::ranges::find_if(cells, [&](const SweepCell& cell) {
        return cell.bounds.surge == surge && cell.bounds.unavailable == unavailable;
    });
    return found == cells.end() ? nullptr : &*found;
}

const SweepCell* BoundsSweep::best(int fewestReady, std::string_view resource) const
{
    return cheapestCell(*this, fewestReady, resource, [](const SweepCell&) { return true; });
}

const SweepCell* BoundsSweep::bestWithoutWaits(int fewestReady, std::string_view resource) const
{
    return cheapestCell(*this, fewestReady, resource,
                        [](const SweepCell& cell) { return !cell.waits.any(); });
}

const SweepCell* BoundsSweep::safest(std::string_view resource) const
{
    int most = 0;
    for (const SweepCell& cell : cells) {
        most = std::max(most, cell.completes() ? cell.figures.minReady : 0);
    }
    return best(most, resource);
}

const SweepCell* BoundsSweep::advised(int fewestReady, std::string_view resource) const
{
    const SweepCell* found = best(fewestReady, resource);
    return found != nullptr ? found : safest(resource);
}

BoundsSweep sweepGrid(const Track& track)
{
    if (!hasBounds(*track.focus)) {
        return {};
    }
    const Bounds present = track.focus->bounds();
    const int replicas = present.replicas;
    std::set<int> surges{present.surge};
    std::set<int> unavailables{present.unavailable};
    const std::vector<CountOrPercent> tried{{0}, {1},        {2},        {3},
                                            {4}, {25, true}, {50, true}, {100, true}};
    for (const CountOrPercent& value : tried) {
        surges.insert(value.roundedUp(replicas));
        unavailables.insert(std::min(track.focus->hasReplicaSets() ? value.roundedDown(replicas)
                                                                   : value.roundedUp(replicas),
                                     replicas));
    }
    BoundsSweep sweep{{surges.begin(), surges.end()}, {unavailables.begin(), unavailables.end()}};
    for (const int surge : surges) {
        for (const int unavailable : unavailables) {
            if (surge + unavailable > 0 &&
                (track.focus->hasReplicaSets() || surge == 0 || unavailable == 0)) {
                sweep.cells.push_back({{replicas, surge, unavailable}});
            }
        }
    }
    return sweep;
}

BoundsSweep sweepOf(const Track& track, const std::stop_token& stop, const CellPlayed& played)
{
    BoundsSweep sweep = sweepGrid(track);
    const auto play = [&](std::size_t index) {
        SweepCell& cell = sweep.cells[index];
        try {
            const Trace trace = playWithBounds(track, cell.bounds, std::nullopt, stop);
            const Summary summary = summarize(trace);
            cell = {cell.bounds,
                    true,
                    figuresOfRollout(trace, summary),
                    stallReasonOf(trace, summary.figures.outcome),
                    summary.resources,
                    waitsOf(trace)};
            if (cell.completes() && cell.figures.deadlineExceeded) {
                cell.raisedDeadline = testedDeadline(track, cell.bounds, trace, stop);
            }
            if (played) {
                played(index, trace, summary);
            }
        } catch (const InputError&) {
            cell.wasPlayed = false;
        }
    };
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < sweep.cells.size(); index = next++) {
            if (stop.stop_requested()) {
                throw Cancelled();
            }
            play(index);
        }
    };
    std::vector<std::future<void>> workers(std::max(std::thread::hardware_concurrency(), 1U));
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, work); });
    for (std::future<void>& worker : workers) {
        worker.get();
    }
    return sweep;
}

int minReadyAllowed(const WorkloadObject& workload)
{
    return workload.recreates() ? 0 : workload.bounds().floor();
}

bool hasBounds(const WorkloadObject& workload)
{
    return workload.as<StatefulSet>() == nullptr;
}

Value boundsPatch(const WorkloadObject& workload, const Bounds& bounds,
                  std::optional<Duration> progressDeadline)
{
    const Value rollingUpdate = Value::map({{"maxSurge", Value::number(bounds.surge)},
                                            {"maxUnavailable", Value::number(bounds.unavailable)}});
    const Value strategy =
        Value::map({{"type", Value::string("RollingUpdate")}, {"rollingUpdate", rollingUpdate}});
    const Value deadline = progressDeadline ? Value::number(toSeconds(*progressDeadline)) : Value();
    return Value::map({{"spec", Value()
                                    .with(workload.strategyKey(), strategy)
                                    .with("progressDeadlineSeconds", deadline)}});
}

std::vector<Value*> appliedVersions(decltype(Track::files)& files, const WorkloadObject& workload)
{
    std::vector<Value*> versions;
    for (auto& [name, trees] : files) {
        for (Value& tree : trees) {
            const std::string written = tree.at({"metadata", "namespace"}).text();
            if (tree["kind"].text() == workload.kind() &&
                tree.at({"metadata", "name"}).text() == workload.meta.name &&
                (written.empty() || written == workload.meta.namespaceName)) {
                versions.push_back(&tree);
            }
        }
    }
    return versions;
}

Track withFocusReplaced(Track track, const std::shared_ptr<const WorkloadObject>& focus)
{
    const Object replacement = objectOf(focus);
    std::ranges::replace_if(
        track.objects, [&](const Object& object) { return isSameObject(object, replacement); },
        replacement);
    track.focus = focus;
    return track;
}

decltype(Track::files) filesWithBounds(const Track& track, const Bounds& bounds)
{
    return filesWithPatch(track, boundsPatch(*track.focus, bounds));
}

} // namespace rollscope::simulation
