#include "model/explanation/wording/snapshot_words.h"

#include "model/explanation/wording/observed_words.h"
#include "model/explanation/wording/place_words.h"
#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/summary_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/services.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

const std::string& trackName(const TrackSnapshot& snapshot)
{
    return snapshot.frame.track().name;
}

int servingTargets(const Frame& frame)
{
    return servicePodCounts(frame, frame.focus).serving;
}

std::string outageText(const TrackSnapshot& snapshot)
{
    const Frame& frame = snapshot.frame;
    const Workload& workload = frame.focused();
    const bool isFirstStart = snapshot.summary->sampleAt(frame.now - 1ms).isFirstStart;
    std::string text = isFirstStart ? "no Pod serves yet" : "no Pod serves";
    for (const Interval& outage : snapshot.summary->outages) {
        if (outage.from < frame.now && frame.now <= outage.to) {
            text = fmt::format("no Pod has served for {}", durationText(frame.now - outage.from));
        }
    }
    if (workload.wait == RolloutWait::OldPods && workload.counts.terminating > 0) {
        return fmt::format("{}: no new Pod can start until every {} Pod is gone", text,
                           oldVersionName(frame, workload));
    }
    const auto isBroken = [&](const Pod& pod) {
        return belongsTo(frame, pod, frame.focus) && pod.isActive() && isFailing(frame, pod);
    };
    if (workload.object->recreates() && workload.counts.starting > 0 &&
        std::ranges::none_of(frame.pods, isBroken)) {
        return fmt::format("{}: {} could only start after the old Pods were gone", text,
                           newVersionName(frame, workload));
    }
    return text;
}

std::string stateSummary(const TrackSnapshot& snapshot, bool isBrief)
{
    const Frame& frame = snapshot.frame;
    const Workload& workload = frame.focused();
    const int replicas = workload.desired();
    const int serving = servingTargets(frame);
    if (serving == 0 && replicas > 0) {
        return isBrief ? "no Pod serves" : outageText(snapshot);
    }
    const std::string serve =
        fmt::format("{} {}", counted(serving, "Pod"), agree(serving, "serves", "serve"));
    if (workload.refusedRelease) {
        return isBrief ? "refused" : fmt::format("the release was refused, and {}", serve);
    }
    if (!workload.templateChanged) {
        return isBrief ? fmt::format("{} serving", serving) : serve;
    }
    if (workload.rolledOut) {
        return isBrief ? "done" : fmt::format("the rollout is done, and {}", serve);
    }
    const bool isStalled = workload.isPastDeadline();
    if (isStalled || workload.isHeld()) {
        const std::string_view state = isStalled                 ? "stalled"
                                       : workload.object->paused ? "paused"
                                                                 : "held";
        return isBrief ? std::string(state)
                       : fmt::format("the rollout is {}, and {}", state, serve);
    }
    const int fresh = workload.current ? frame.revisions[*workload.current].counts.ready : 0;
    if (isBrief) {
        return fmt::format("{} of {} new Pods Ready", fresh, replicas);
    }
    if (fresh == 0) {
        return serve + ", and no new one is Ready yet";
    }
    return fmt::format("{}, and {} {} Ready", serve, counted(fresh, "new Pod"),
                       agree(fresh, "is", "are"));
}

std::string outcomeText(const TrackSnapshot& snapshot)
{
    const Figures& figures = snapshot.summary->figures;
    std::string text;
    const Workload& workload = snapshot.frame.focused();
    if (figures.duration && !snapshot.frame.revisions[*workload.current].formerNumbers.empty()) {
        text = "went back to " + newVersionName(snapshot.frame, workload);
    } else if (figures.duration) {
        text = fmt::format("took {}", durationText(*figures.duration));
    } else if (figures.outcome == Outcome::Complete) {
        text = fmt::format("ends with {} serving", counted(servingTargets(snapshot.frame), "Pod"));
    } else if (figures.outcome == Outcome::Running) {
        text = "has not finished";
    } else if (figures.outcome == Outcome::Refused) {
        text = "had its release refused";
    } else {
        text = fmt::format("is {}", outcomeName(figures.outcome));
    }
    return text;
}

std::string extremesText(const TrackSnapshot& snapshot)
{
    const Figures& figures = snapshot.summary->figures;
    const bool countsTerminating =
        std::ranges::none_of(snapshot.summary->samples, [&](const WorkloadSample& sample) {
            return sample.counts.active() >= figures.peakPods;
        });
    const std::string peak =
        fmt::format("At most {} existed at once{}.", counted(figures.peakPods, "Pod"),
                    countsTerminating ? ", including terminating ones" : "");
    if (figures.downAtEnd) {
        return fmt::format("No request has been answered since {}. {}",
                           clockText(snapshot.summary->outages.back().from), peak);
    }
    if (figures.downtime > 0s) {
        return fmt::format("For {} no request could be answered. {}",
                           durationText(figures.downtime), peak);
    }
    if (figures.noReady > 0s && snapshot.summary->samples.front().isFirstStart) {
        return snapshot.summary->samples.back().isFirstStart
                   ? "No Pod has served yet. " + peak
                   : fmt::format("From zero replicas, the first Pod took {} to be Ready. {}",
                                 durationText(figures.noReady), peak);
    }
    if (figures.minReady == 0) {
        return figures.peakPods == 0 ? "No Pod was ever created." : peak;
    }
    return fmt::format("At least {} {} Ready throughout. {}", counted(figures.minReady, "Pod"),
                       agree(figures.minReady, "was", "were"), peak);
}

/// Problems of the other workloads, with a leading space; empty if there are none.
std::string otherChangesText(const TrackSnapshot& snapshot)
{
    const std::string text = otherWorkloadsText(snapshot.frame, snapshot.others);
    return text.empty() ? text : ' ' + text;
}

/// The rollout's limits. Empty with several tracks, where each track's card shows them.
std::vector<CalculationLine> limitLines(std::span<const TrackSnapshot> tracks)
{
    std::vector<CalculationLine> lines;
    if (tracks.size() == 1) {
        const WorkloadObject& object = *tracks.front().frame.focused().object;
        if (object.rollingUpdate() && object.replicas > 0) {
            lines = {minAvailableLine(object.bounds()), maxPodsLine(object.bounds())};
        }
    }
    return lines;
}

} // namespace

Explanation explainOpening(std::span<const TrackSnapshot> tracks)
{
    const Frame& frame = tracks.front().frame;
    const Workload& workload = frame.focused();
    const int replicas = workload.desired();
    const std::string label = newVersionName(frame, workload);
    const std::string& name = workload.name();
    const bool areSimilar = std::ranges::all_of(tracks, [&](const TrackSnapshot& other) {
        return other.frame.focused().counts == workload.counts;
    });

    Explanation result{.actor = "At the start", .arithmetic = limitLines(tracks)};
    if (!areSimilar) {
        std::vector<std::string> counts;
        for (const TrackSnapshot& track : tracks) {
            counts.push_back(std::to_string(track.frame.focused().counts.ready));
        }
        result.headline = fmt::format("The tracks start with {} Ready Pods", listed(counts));
    } else if (replicas == 0) {
        result.headline = fmt::format("The {} {} has no Pods yet", workload.object->kind(), name);
    } else if (workload.counts.ready == replicas) {
        result.headline =
            sentenceCase(fmt::format("{} of {} {} Ready", versionPodsText(replicas, label), name,
                                     agree(replicas, "is", "are")));
    } else {
        result.headline =
            fmt::format("The {} {} asks for {} and has {} Ready", workload.object->kind(), name,
                        counted(replicas, "Pod"), workload.counts.ready);
    }
    result.why = kindSummary(*workload.object);

    if (frame.track().observationOf(*workload.object) != nullptr) {
        describeObservedStart(result, frame);
    }
    if (tracks.size() > 1) {
        result.why += fmt::format(" The {} tracks are separate clusters on one clock.",
                                  numberWord(std::ssize(tracks)));
    }
    return result;
}

Explanation explainEnding(std::span<const TrackSnapshot> tracks)
{
    Explanation result{.actor = "At the end"};
    if (tracks.size() == 1) {
        const TrackSnapshot& only = tracks.front();
        const Figures& figures = only.summary->figures;
        result.headline = sentenceCase(stateSummary(only, false));
        result.why = extremesText(only) + otherChangesText(only);
        result.isHarm = figures.outcome == Outcome::Stalled ||
                        figures.outcome == Outcome::Refused || figures.downAtEnd;
        return result;
    }
    std::vector<std::string> results;
    for (const TrackSnapshot& snapshot : tracks) {
        std::vector<std::string> costs{outcomeText(snapshot)};
        if (const Figures& figures = snapshot.summary->figures; figures.downAtEnd) {
            costs.emplace_back("ends down");
        } else if (figures.downtime > 0s) {
            costs.push_back(fmt::format("was down for {}", durationText(figures.downtime)));
        }
        if (snapshot.requestsHarmed > 0) {
            costs.push_back(fmt::format("lost {}", counted(snapshot.requestsHarmed, "request")));
        }
        results.push_back(fmt::format("“{}” {}", trackName(snapshot), listed(costs)));
    }
    result.headline = fmt::format("How the {} tracks compare", numberWord(std::ssize(tracks)));
    result.why = fmt::format("{}.", fmt::join(results, "; ")) + otherChangesText(tracks.front());
    return result;
}

void nameTracksIn(Explanation& explanation, std::span<const std::string> names, int trackCount)
{
    explanation.isOfAllTracks = std::ssize(names) == trackCount;
    if (trackCount > 1) {
        explanation.tracks = !explanation.isOfAllTracks ? listed(names)
                             : trackCount == 2          ? "Both tracks"
                                                        : "All tracks";
    }
}

std::string meanwhileText(std::span<const TrackSnapshot> others)
{
    if (others.size() == 1) {
        return fmt::format("Meanwhile in “{}”, {}.", trackName(others.front()),
                           stateSummary(others.front(), false));
    }
    std::vector<std::string> parts;
    for (const TrackSnapshot& other : others) {
        parts.push_back(fmt::format("“{}”: {}", trackName(other), stateSummary(other, true)));
    }
    return parts.empty() ? std::string() : fmt::format("Meanwhile {}.", fmt::join(parts, "; "));
}

} // namespace rollscope::explanation
