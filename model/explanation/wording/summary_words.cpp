#include "model/explanation/wording/summary_words.h"

#include "model/base/text.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "model/simulation/analysis/comparison.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

/// The most serious problem, as a verb phrase: "stalls". Empty if there is none.
std::string problemOf(const Figures& figures)
{
    if (figures.outcome == Outcome::Refused) {
        return "has its release refused";
    }
    if (figures.downAtEnd) {
        return "ends down";
    }
    if (figures.outcome == Outcome::Stalled) {
        return "stalls";
    }
    if (figures.downtime > 0s) {
        return "is down for " + durationText(figures.downtime);
    }
    if (figures.outcome == Outcome::Running) {
        return "does not finish";
    }
    if (figures.outcome == Outcome::Paused) {
        return "is left paused";
    }
    return figures.deadlineExceeded ? "passes its progress deadline" : "";
}

} // namespace

std::string workloadName(const Frame& frame, WorkloadId workload)
{
    const Metadata& meta = frame.workloads[workload].object->meta;
    return meta.namespaceName == frame.focused().object->meta.namespaceName ? meta.name
                                                                            : qualifiedName(meta);
}

std::string downtimeText(const Figures& figures)
{
    return figures.downAtEnd ? "ends down" : durationText(figures.downtime);
}

std::string refusalText(const Frame& last, WorkloadId workload)
{
    return fmt::format("The API server refused the release of {}: {}", workloadName(last, workload),
                       last.workloads[workload].refusedRelease->reason);
}

std::vector<std::string> summaryRemarks(const Trace& trace, const Summary& summary)
{
    const Workload& workload = trace.lastFrame().workloads[summary.workload];
    const std::string name = workloadName(trace.lastFrame(), summary.workload);
    std::vector<std::string> remarks;
    if (workload.refusedRelease) {
        remarks.push_back(refusalText(trace.lastFrame(), summary.workload));
    }
    if (summary.figures.downAtEnd) {
        remarks.push_back(fmt::format("From {} to the end of the run, {} can answer no request.",
                                      clockText(summary.outages.back().from), name));
    }
    if (summary.figures.deadlineExceeded && summary.figures.outcome != Outcome::Stalled) {
        const auto passed = std::ranges::find_if(summary.samples, [](const WorkloadSample& sample) {
            return sample.figures.deadlineExceeded;
        });
        remarks.push_back(fmt::format("The progress deadline of {} passed at {}, which fails "
                                      "`kubectl rollout status`. If the rollout is only slow, "
                                      "raise progressDeadlineSeconds.",
                                      name, clockText(passed->at)));
    }
    if (const std::string probe = missingProbeText(trace.lastFrame(), summary.workload);
        summary.figures.duration && !probe.empty()) {
        remarks.push_back(
            fmt::format("The rollout of {} does not wait for its Pods to start. {}", name, probe));
    }
    return remarks;
}

std::vector<std::string> remarksOnTraffic(const Trace& trace, const Summary& focus)
{
    if (trace.track().isRecorded) {
        return {};
    }

    const TrackCosts costs = costsOf(trace);
    std::vector<std::string> remarks;
    if (costs.requests) {
        const std::int64_t harmed = costs.requests->harmed();
        std::string text =
            fmt::format("{} of {} requests failed or {} cut", groupedDigits(harmed),
                        groupedDigits(costs.requests->arrived), agree(harmed, "was", "were"));
        if (costs.hungRequests > 0) {
            text += fmt::format(", and {} hung", groupedDigits(costs.hungRequests));
        } else if (costs.requests->retries > 0) {
            text += fmt::format(", with {} {}", groupedDigits(costs.requests->retries),
                                agree(costs.requests->retries, "retry", "retries"));
        }
        remarks.push_back(text + '.');
    }
    if (costs.timeToFinish && !focus.figures.duration && trace.lastFrame().workloads.size() > 1 &&
        rolloutsUntil(trace, trace.lastFrame()) == 0) {
        remarks.push_back(fmt::format("The new version took over after {}, with {} at the peak.",
                                      durationText(*costs.timeToFinish),
                                      counted(costs.extraPods(), "extra Pod")));
    }
    if (costs.rollback) {
        const std::optional<Duration> took = costs.rollback->took;
        remarks.push_back(
            took ? fmt::format("The rollback took {}, until the bad version got no more requests.",
                               durationText(*took))
                 : "After the rollback, the bad version still gets requests.");
    } else if (costs.hasFailedUndo) {
        remarks.emplace_back("The undo failed.");
    }
    return remarks;
}

std::string otherWorkloadsText(const Frame& last, std::span<const Summary> others)
{
    std::vector<std::string> problems;
    for (const Summary& other : others) {
        if (const std::string problem = problemOf(other.figures); !problem.empty()) {
            problems.push_back(workloadName(last, other.workload) + ' ' + problem);
        }
    }
    return problems.empty() ? "" : fmt::format("Of the other workloads, {}.", joinNames(problems));
}

std::string requestHarmText(const Trace& trace, Interval stretch)
{
    if (trace.traffic() == nullptr) {
        return {};
    }
    const TrafficSample first = trace.traffic()->sampleAt(stretch.from);
    const TrafficSample last = trace.traffic()->sampleAt(stretch.to);
    const RequestTotals& before = first.totals;
    const RequestTotals& after = last.totals;
    std::vector<std::string> parts;
    const auto add = [&](std::int64_t count, std::string_view fate) {
        if (count > 0) {
            const std::string_view noun =
                parts.empty() ? agree(count, " request", " requests") : "";
            parts.push_back(
                fmt::format("{}{} {} {}", count, noun, agree(count, "has", "have"), fate));
        }
    };
    add(after.failed - before.failed, "failed");
    add(after.cut - before.cut, "been cut");
    const std::int64_t cutAndRetried =
        (after.interrupted - after.cut) - (before.interrupted - before.cut);
    add(cutAndRetried, "been cut and retried");
    add(after.retries - before.retries - cutAndRetried, "been retried");
    constexpr int queueNoise = 5; // a steady queue still varies by a few
    if (parts.empty() && last.queued > first.queued + queueNoise) {
        parts.push_back(
            fmt::format("the queue has grown from {} to {} requests", first.queued, last.queued));
    }
    return parts.empty() ? std::string()
                         : fmt::format("since {}, {}", clockText(stretch.from), listed(parts));
}

} // namespace rollscope::explanation
