#include "model/explanation/review/review_failures.h"

#include "model/base/text.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/services.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

/// The most severe finding and its fix, after a space. Empty if there is none.
std::string causeAndFix(const Frame& last, const Diagnosis& diagnosis, WorkloadId workload)
{
    for (const Finding& finding : diagnosis.findings) {
        if (finding.workload == workload && needsAttention(last, finding)) {
            const Advice advice = adviceOn(last, finding);
            return fmt::format(" {} {}", advice.message(), advice.fix);
        }
    }
    return {};
}

/// A Service of a removed workload that stays, had endpoints, and ends without any.
const Service* serviceLeftEmpty(const Trace& trace, WorkloadId id)
{
    const Frame& first = trace.firstFrame();
    const Frame& last = trace.lastFrame();
    for (const auto& old : first.workloads[id].services) {
        const auto* stays = last.find<Service>(old->meta.name, old->meta.namespaceName);
        // Without a selector, its endpoints are no longer Pods.
        if (stays != nullptr && !stays->selector.empty() &&
            servicePodCounts(first, old.get(), id).serving > 0 &&
            servicePodCounts(last, stays, id).serving == 0) {
            return stays;
        }
    }
    return nullptr;
}

/// `cause` is added unless a Service was removed.
std::string outageText(const Frame& last, const Summary& summary, std::string_view cause)
{
    const std::string since = clockText(summary.outages.back().from);
    for (const auto& service : last.workloads[summary.workload].services) {
        if (last.find<Service>(service->meta.name, service->meta.namespaceName) == nullptr) {
            return fmt::format("Its Service {} is removed at {}, so clients that use that name get "
                               "no answer.",
                               excerpt(service->meta.name), since);
        }
    }
    return fmt::format("From {} to the end of the run, it can answer no request.{}", since, cause);
}

/// The Pods that a workload wants, and that have no node or were never created.
int unplacedPods(const Workload& workload)
{
    return workload.desired() - workload.counts.ready - workload.counts.starting;
}

/// Why it does not get the Pods that it wants. Empty if it does.
std::string stallSentence(const Trace& trace, const Summary& summary)
{
    const Workload& workload = trace.lastFrame().workloads[summary.workload];
    switch (summary.figures.outcome) {
    case Outcome::Stalled: return "The rollout stalls, and passes its progress deadline.";
    case Outcome::Running: return "The rollout stalls, and has no deadline that would report it.";
    case Outcome::Refused:
    case Outcome::Paused: return {};
    case Outcome::Complete: break;
    }
    // Scaling is no rollout, so its outcome stays complete whatever becomes of the new Pods.
    const Frame& first = trace.firstFrame();
    const int before =
        first.workloads.contains(workload.id) ? unplacedPods(first.workloads[workload.id]) : 0;
    return unplacedPods(workload) > std::max(before, 0)
               ? fmt::format("It gets only {} of the {} Pods that it wants.",
                             workload.desired() - unplacedPods(workload), workload.desired())
               : std::string();
}

} // namespace

std::vector<ReviewFailure> failuresOf(const Trace& trace, const Summary& summary,
                                      const Diagnosis& diagnosis, const ReviewLimits& limits)
{
    using Kind = ReviewFailure::Kind;
    const Frame& last = trace.lastFrame();
    const Workload& workload = last.workloads[summary.workload];
    const Figures& figures = summary.figures;
    std::vector<ReviewFailure> failures;
    const auto checkDowntime = [&](std::string_view subject) {
        if (figures.downtime > limits.downtime) {
            failures.push_back(
                {Kind::TooMuchDowntime,
                 fmt::format("{} is down for {}, and --max-downtime is {}.", subject,
                             durationText(figures.downtime), secondsText(limits.downtime))});
        }
    };
    if (workload.deleted) {
        if (const Service* service = serviceLeftEmpty(trace, workload.id)) {
            return {{Kind::EndsDown,
                     fmt::format("The Service {} stays, and loses its endpoints. Remove it too, or "
                                 "let it select another workload.",
                                 excerpt(service->meta.name))}};
        }
        checkDowntime("Its Service");
        return failures;
    }

    if (workload.refusedRelease) {
        failures.push_back({Kind::Refused, fmt::format("The API server refuses the release: {}",
                                                       workload.refusedRelease->reason)});
    }
    const std::string stall = stallSentence(trace, summary);
    const std::string cause = causeAndFix(last, diagnosis, workload.id);
    if (figures.downAtEnd) {
        failures.push_back({Kind::EndsDown, outageText(last, summary, stall.empty() ? cause : "")});
    } else {
        checkDowntime("It");
    }
    if (!stall.empty()) {
        failures.push_back({Kind::Stalls, stall + cause});
    } else if (figures.deadlineExceeded) {
        failures.push_back({Kind::PassesDeadline, "The rollout passes its progress deadline, which "
                                                  "fails kubectl rollout status."});
    }
    if (limits.duration && figures.duration > limits.duration) {
        failures.push_back({Kind::TooSlow, fmt::format("The rollout takes {}, and --max-duration "
                                                       "is {}.",
                                                       durationText(*figures.duration),
                                                       secondsText(*limits.duration))});
    }
    return failures;
}

std::vector<ReviewFailure> refusedWriteFailures(const Trace& trace)
{
    std::vector<ReviewFailure> failures;
    for (const Event& event : trace.events()) {
        const auto* ran = event.as<CommandRan>();
        if (ran == nullptr) {
            continue;
        }
        for (const RefusedWrite& refused : ran->command->refusedWrites) {
            if (!refused.release) {
                failures.push_back(
                    {ReviewFailure::Kind::Refused,
                     fmt::format("The API server refuses the {} {}: {}", refused.kind,
                                 excerpt(refused.name), refused.reason)});
            }
        }
    }
    return failures;
}

} // namespace rollscope::explanation
