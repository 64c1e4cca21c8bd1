#include "model/explanation/wording/observed_words.h"

#include "model/explanation/wording/diagnosis_words.h"
#include "model/explanation/wording/finding_context.h"
#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/words.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <string_view>
#include <vector>

namespace rollscope::explanation {

namespace {

/// In the order of RolloutActivity.
constexpr std::array activityPhrases{"on hold",
                                     "for the next Pod to be created",
                                     "for old Pods to stop",
                                     "for a node",
                                     "on Pods that fail",
                                     "for containers to be pulled and created",
                                     "for init containers",
                                     "for Pods to become Ready",
                                     "for minReadySeconds"};

std::string calendarText(Time sinceEpoch)
{
    return fmt::format("{:%Y-%m-%d %H:%M:%S} UTC",
                       fmt::gmtime(static_cast<std::time_t>(sinceEpoch / 1s)));
}

std::string extremesOf(int minReady, int peakPods)
{
    return fmt::format("at most {} {}, and {}", counted(peakPods, "Pod"),
                       agree(peakPods, "exists", "exist"),
                       minReady == 0 ? "at times none is Ready"
                                     : fmt::format("at least {} {} Ready", numberWord(minReady),
                                                   agree(minReady, "is", "are")));
}

std::string endingOf(const Figures& figures)
{
    return figures.duration ? "takes " + durationText(*figures.duration)
           : figures.outcome == Outcome::Running
               ? "has not finished"
               : fmt::format("is {}", outcomeName(figures.outcome));
}

} // namespace

void describeObservedStart(Explanation& opening, const Frame& frame)
{
    const Observations& observed = *frame.track().observed;
    const Workload& workload = frame.focused();
    const std::string when = observed.end == 0s ? "" : ", " + calendarText(observed.zero);
    opening.actor = (observed.isLog ? "Recorded" : "As dumped") + when;
    opening.why =
        observed.isLog
            ? fmt::format("This is a recording of a real cluster{}.", when)
            : fmt::format("This is the cluster as it was dumped{}. The model goes on from here.",
                          when);
    const std::vector<Finding> findings = diagnose(frame).findings;
    const auto worst = std::ranges::find_if(findings, [&](const Finding& finding) {
        return finding.workload == workload.id && needsAttention(frame, finding);
    });
    if (worst != findings.end()) {
        const Advice advice = adviceOn(frame, *worst);
        opening.headline = advice.headline;
        opening.why = fmt::format("{} {} {}", advice.why, opening.why, advice.fix);
        opening.field = advice.field;
        opening.isHarm = true;
    } else if (!workload.rolledOut && workload.templateChanged) {
        const int ready = workload.current ? frame.revisions[*workload.current].counts.ready : 0;
        opening.headline =
            fmt::format("The rollout of {} is under way, with {} of {} new Pods Ready",
                        workload.name(), ready, workload.desired());
        opening.why = fmt::format("It began {} earlier, and no Pod is failing. {}",
                                  durationText(-*workload.templateChanged), opening.why);
    }
}

std::string modelAccuracyText(const Figures& recorded, const Figures& modelled,
                              const std::string& trackName)
{
    std::string text = fmt::format("The recording {}, and “{}” {}", endingOf(recorded), trackName,
                                   endingOf(modelled));
    if (recorded.duration > 0s && modelled.duration && modelled.duration != recorded.duration) {
        const double difference = toSeconds(*modelled.duration) / toSeconds(*recorded.duration) - 1;
        text += fmt::format(", which is {:.0f}% {}", 100 * std::abs(difference),
                            difference < 0 ? "less" : "more");
    }
    if (recorded.minReady == modelled.minReady && recorded.peakPods == modelled.peakPods) {
        return fmt::format("{}. In both, {}.", text,
                           extremesOf(recorded.minReady, recorded.peakPods));
    }
    return fmt::format("{}. In the recording {}; in “{}”, {}.", text,
                       extremesOf(recorded.minReady, recorded.peakPods), trackName,
                       extremesOf(modelled.minReady, modelled.peakPods));
}

std::string rolloutTimeBreakdownText(const Trace& trace)
{
    std::vector<std::string> parts;
    for (const auto& [activity, time] : timeByActivity(trace)) {
        parts.push_back(fmt::format("{} {}", durationText(time),
                                    activityPhrases.at(static_cast<std::size_t>(activity))));
    }
    if (parts.empty()) {
        return {};
    }
    const std::string_view lead = trace.track().isRecorded ? "The recorded rollout waited"
                                  : trace.firstFrame().focused().rolledOut
                                      ? "The rollout waits"
                                      : "From the dump on, the rollout waits";
    return fmt::format("{} {}.", lead, listed(parts, activityPhrases.size()));
}

std::string rollbackText(const RollbackCost& rollback, const Trace& trace)
{
    const std::string lead = fmt::format("In the model, a rollback to {} {}", rollback.version,
                                         rollback.at == 0s          ? "now"
                                         : trace.track().isRecorded ? "at the end of the log"
                                                                    : "at the end");
    if (!rollback.duration) {
        return lead + " does not finish either.";
    }
    return fmt::format(
        "{} takes {}, with {}. Meanwhile {}.", lead, durationText(*rollback.duration),
        rollback.downtime > 0s ? durationText(rollback.downtime) + " of downtime" : "no downtime",
        extremesOf(rollback.minReady, rollback.peakPods));
}

Advice adviceOnReportedWait(const FindingContext& context)
{
    const Pod& pod = context.pod();

    if (pod.node) {
        const ContainerStatus& status = context.status();

        const std::string& message = status.missingConfig;
        const bool lacksObject = ReportedWait{status.reportedReason, message}.lacksObject();
        return {context.headline("is stuck in " + status.reportedReason,
                                 "are stuck in " + status.reportedReason),
                message.empty()
                    ? "No reason is given: it may be a slow pull, a volume or the Pod's network."
                    : fmt::format("The kubelet reports “{}”.", message),
                std::string(message.empty() ? "Look at the Pod's Events in the real cluster."
                            : lacksObject
                                ? "Create what the message names, or correct the reference to it."
                                : "Correct what the message names.") +
                    context.undoSuggestion()};
    }
    const bool lacksRoom = !lackingResources(pod.unschedulable->message()).empty();
    return {context.headline("fits on no node", "fit on no node"),
            fmt::format("The scheduler reports “{}”", pod.unschedulable->message()),
            !lacksRoom ? "To see which rule excludes each node, add the output of kubectl get "
                         "nodes,pods,pvc,pv -A -o yaml."
            : context.replacesOldPods() && context.workload()->rollingUpdate()
                ? context.maxUnavailableFix() + ", or add a node."
                : "Add a node, or request less."};
}

} // namespace rollscope::explanation
