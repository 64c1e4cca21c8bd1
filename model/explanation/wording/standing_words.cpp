#include "model/explanation/wording/standing_words.h"

#include "model/explanation/wording/durations.h"
#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/summary_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/services.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

const std::string& trackName(const Standing& standing)
{
    return standing.frame.track->name;
}

int servingTargets(const Frame& frame)
{
    return serviceLevel(frame, frame.focus).serving;
}

std::string outageText(const Standing& standing)
{
    const Frame& frame = standing.frame;
    const DeploymentState& deployment = frame.focused();
    const bool isFirstStart = standing.summary->sampleAt(frame.now - 1ms).isFirstStart;
    std::string text = isFirstStart ? "no Pod serves yet" : "no Pod serves";
    for (const Interval& outage : standing.summary->outages) {
        if (outage.from < frame.now && frame.now <= outage.to) {
            text = fmt::format("no Pod has served for {}", durationText(frame.now - outage.from));
        }
    }
    if (deployment.wait == RolloutWait::OldPods && deployment.counts.terminating > 0) {
        return fmt::format("{}: no new Pod can start until every {} Pod is gone", text,
                           oldLabel(frame, deployment));
    }
    if (deployment.object->strategy == Strategy::Recreate && deployment.counts.starting > 0) {
        return fmt::format("{}: {} could only start after the old Pods were gone", text,
                           newLabel(frame, deployment));
    }
    return text;
}

std::string standingText(const Standing& standing, bool isBrief)
{
    const Frame& frame = standing.frame;
    const DeploymentState& deployment = frame.focused();
    const int replicas = deployment.object->replicas;
    const int serving = servingTargets(frame);
    if (serving == 0 && replicas > 0) {
        return isBrief ? "no Pod serves" : outageText(standing);
    }
    const std::string serve =
        fmt::format("{} {}", counted(serving, "Pod"), agree(serving, "serves", "serve"));
    if (deployment.refusedRelease) {
        return isBrief ? "refused" : fmt::format("the release was refused, and {}", serve);
    }
    if (!deployment.templateChanged) {
        return isBrief ? fmt::format("{} serving", serving) : serve;
    }
    if (deployment.rolledOut) {
        return isBrief ? "done" : fmt::format("the rollout is done, and {}", serve);
    }
    const bool isStalled = deployment.conditions.progressing == Progress::ProgressDeadlineExceeded;
    if (isStalled || deployment.object->paused) {
        const std::string_view state = isStalled ? "stalled" : "paused";
        return isBrief ? std::string(state)
                       : fmt::format("the rollout is {}, and {}", state, serve);
    }
    const int fresh = deployment.current ? frame.replicaSets[*deployment.current].counts.ready : 0;
    if (isBrief) {
        return fmt::format("{} of {} new Pods Ready", fresh, replicas);
    }
    if (fresh == 0) {
        return serve + ", and no new one is Ready yet";
    }
    return fmt::format("{}, and {} {} Ready", serve, counted(fresh, "new Pod"),
                       agree(fresh, "is", "are"));
}

std::string outcomeText(const Standing& standing)
{
    const Figures& figures = standing.summary->figures;
    std::string text;
    const DeploymentState& deployment = standing.frame.focused();
    if (figures.duration &&
        !standing.frame.replicaSets[*deployment.current].formerRevisions.empty()) {
        text = fmt::format("was back on {} after {}", newLabel(standing.frame, deployment),
                           durationText(*figures.duration));
    } else if (figures.duration) {
        text = fmt::format("took {}", durationText(*figures.duration));
    } else if (figures.outcome == Outcome::Complete) {
        text = fmt::format("ends with {} serving", counted(servingTargets(standing.frame), "Pod"));
    } else if (figures.outcome == Outcome::Running) {
        text = "has not finished";
    } else if (figures.outcome == Outcome::Refused) {
        text = "had its release refused";
    } else {
        text = fmt::format("is {}", outcomeName(figures.outcome));
    }
    return text;
}

std::string extremesText(const Standing& standing)
{
    const Figures& figures = standing.summary->figures;
    const std::string peak =
        fmt::format("At most {} existed at once.", counted(figures.peakPods, "Pod"));
    if (figures.downAtEnd) {
        return fmt::format("No request has been answered since {}. {}",
                           clockText(standing.summary->outages.back().from), peak);
    }
    if (figures.downtime > 0s) {
        return fmt::format("For {} no request could be answered. {}",
                           durationText(figures.downtime), peak);
    }
    if (figures.noReady > 0s && standing.summary->samples.front().isFirstStart) {
        return standing.summary->samples.back().isFirstStart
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

/// Problems of the other Deployments, with a leading space; empty if there are none.
std::string otherDeploymentsText(const Standing& standing)
{
    const std::string text = otherWorkloadsText(standing.frame, standing.others);
    return text.empty() ? text : ' ' + text;
}

/// The rollout's limits. Empty with several tracks, where each track's card shows them.
std::vector<Working> boundsWorkings(std::span<const Standing> tracks)
{
    std::vector<Working> lines;
    if (tracks.size() == 1) {
        const Deployment& object = *tracks.front().frame.focused().object;
        if (object.strategy == Strategy::RollingUpdate && object.replicas > 0) {
            lines = {floorWorking(object.bounds()), ceilingWorking(object.bounds())};
        }
    }
    return lines;
}

} // namespace

Explanation explainOpening(std::span<const Standing> tracks)
{
    const Frame& frame = tracks.front().frame;
    const DeploymentState& deployment = frame.focused();
    const int replicas = deployment.object->replicas;
    const std::string label = newLabel(frame, deployment);
    const std::string& name = deployment.object->meta.name;
    const bool areAlike = std::ranges::all_of(tracks, [&](const Standing& other) {
        return other.frame.focused().counts == deployment.counts;
    });

    Explanation said{.actor = "At the start", .arithmetic = boundsWorkings(tracks)};
    if (!areAlike) {
        std::vector<std::string> counts;
        for (const Standing& track : tracks) {
            counts.push_back(std::to_string(track.frame.focused().counts.ready));
        }
        said.headline = fmt::format("The tracks start with {} Ready Pods", listed(counts));
    } else if (replicas == 0) {
        said.headline = fmt::format("The Deployment {} has no Pods yet", name);
    } else if (deployment.counts.ready == replicas) {
        said.headline = sentenceCase(fmt::format("{} of {} {} Ready", versionPods(replicas, label),
                                                 name, agree(replicas, "is", "are")));
    } else {
        said.headline = fmt::format("The Deployment {} asks for {} and has {} Ready", name,
                                    counted(replicas, "Pod"), deployment.counts.ready);
    }
    said.why = "A Deployment has a Pod template and a replica count. A ReplicaSet keeps that many "
               "Pods of one template running.";
    if (tracks.size() > 1) {
        said.why += fmt::format(" The {} tracks are separate clusters on one clock.",
                                numberWord(std::ssize(tracks)));
    }
    return said;
}

Explanation explainEnding(std::span<const Standing> tracks)
{
    Explanation said{.actor = "At the end"};
    if (tracks.size() == 1) {
        const Standing& only = tracks.front();
        const Figures& figures = only.summary->figures;
        said.headline = sentenceCase(standingText(only, false));
        said.why = extremesText(only) + otherDeploymentsText(only);
        said.isHarm = figures.outcome == Outcome::Stalled || figures.outcome == Outcome::Refused ||
                      figures.downAtEnd;
        return said;
    }
    std::vector<std::string> results;
    for (const Standing& standing : tracks) {
        std::vector<std::string> costs{outcomeText(standing)};
        if (const Figures& figures = standing.summary->figures; figures.downAtEnd) {
            costs.emplace_back("ends down");
        } else if (figures.downtime > 0s) {
            costs.push_back(fmt::format("was down for {}", durationText(figures.downtime)));
        }
        if (standing.requestsHarmed > 0) {
            costs.push_back(fmt::format("lost {}", counted(standing.requestsHarmed, "request")));
        }
        results.push_back(fmt::format("“{}” {}", trackName(standing), listed(costs)));
    }
    said.headline = fmt::format("How the {} tracks compare", numberWord(std::ssize(tracks)));
    said.why = fmt::format("{}.", fmt::join(results, "; ")) + otherDeploymentsText(tracks.front());
    return said;
}

std::string meanwhileText(std::span<const Standing> others)
{
    if (others.size() == 1) {
        return fmt::format("Meanwhile in “{}”, {}.", trackName(others.front()),
                           standingText(others.front(), false));
    }
    std::vector<std::string> parts;
    for (const Standing& other : others) {
        parts.push_back(fmt::format("“{}”: {}", trackName(other), standingText(other, true)));
    }
    return parts.empty() ? std::string() : fmt::format("Meanwhile {}.", fmt::join(parts, "; "));
}

} // namespace rollscope::explanation
