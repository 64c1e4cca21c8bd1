#include "model/explanation/wording/guard_words.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

namespace rollscope::explanation {
namespace {

/// "50%", "2.5%"
std::string sharePercent(double share)
{
    return fmt::format("{:.3g}%", share * 100);
}

/// Builds the explanation of a guard's decision, with its measurements as the calculation.
class GuardExplainer {
public:
    GuardExplainer(const Frame& frame, const GuardDecision& decision)
        : m_frame(frame), m_decision(decision), m_settings(*frame.track().guards)
    {
        const std::optional<RevisionId>& current = frame.focused().current;
        m_version = current ? frame.revisions[*current].version.label : "the new version";
    }

    Explanation hold() const
    {
        const int ready = m_frame.revisions[*m_frame.focused().current].counts.ready;
        const Duration wait = m_settings.window * m_settings.healthyWindows;
        return {
            .headline = fmt::format("The guard pauses the rollout to watch {}", m_version),
            .why = "Ready only means that a probe passed. Before more old Pods stop, the new ones "
                   "have to do well on real requests.",
            .arithmetic = {{"Ready", fmt::format("{} Pods", m_version), std::to_string(ready)},
                           {"watch for", windowsSum(m_settings.healthyWindows), secondsText(wait)}},
            .field = setting("healthyWindows")};
    }

    Explanation goOn() const
    {
        if (m_decision.windows == 0) {
            return {.headline = "The guard lets a new release start",
                    .why = "It had paused the Deployment to watch the release before this one, "
                           "which has been replaced.",
                    .field = setting("healthyWindows")};
        }
        Explanation words{
            .headline =
                fmt::format("{} has done well, and the guard resumes the rollout", m_version),
            .why = fmt::format("The new Pods stayed Ready for {}, with errors within the "
                               "tolerance{}.",
                               counted(m_decision.windows, "window"),
                               m_settings.maxQueue ? " and the queue under its limit" : ""),
            .arithmetic = errorLines("≤"),
            .field = setting("healthyWindows")};
        if (m_settings.maxQueue) {
            words.arithmetic.push_back(
                {"queue", "waiting now",
                 fmt::format("{} ≤ {}", m_decision.queued, *m_settings.maxQueue)});
        }
        words.arithmetic.push_back({"healthy", windowsSum(m_decision.windows),
                                    durationText(m_settings.window * m_decision.windows)});
        return words;
    }

    Explanation errors() const
    {
        Explanation words{
            .headline = fmt::format("{} fails {} of its requests, and the guard rolls it back",
                                    m_version, sharePercent(m_decision.newErrorRate)),
            .why = "Kubernetes checks probes, not requests, so it would have continued." +
                   resumeNote(),
            .arithmetic = errorLines(">"),
            .field = setting("errorTolerance"),
            .isHarm = true};
        words.arithmetic.push_back({"failing", windowsSum(m_decision.windows),
                                    durationText(m_settings.window * m_decision.windows)});
        return words;
    }

    Explanation slowStart() const
    {
        const Pod& pod = m_frame.pods[*m_decision.pod];
        return {.headline = fmt::format("{} is not Ready after {}, and the guard rolls it back",
                                        m_version, secondsText(m_decision.elapsed)),
                .why = fmt::format("One Pod has used all the time that the guard allows. "
                                   "Kubernetes would have waited, and at most reported it.{}",
                                   resumeNote()),
                .arithmetic = {{"limit", "maxReadySeconds", secondsText(*m_settings.maxReadyTime)},
                               {"not Ready",
                                fmt::format("{} to {}", clockText(pod.created),
                                            clockText(pod.created + m_decision.elapsed)),
                                secondsText(m_decision.elapsed)}},
                .field = setting("maxReadySeconds"),
                .isHarm = true};
    }

    Explanation drain() const
    {
        const Pod& pod = m_frame.pods[*m_decision.pod];
        return {.headline = "A shutdown nears its grace period, and the guard rolls back",
                .why = fmt::format("One Pod still has {} with {} left. It cannot be saved, but the "
                                   "old Pods that are not shutting down yet can.{}",
                                   counted(m_decision.activeRequests, "request"),
                                   secondsText(pod.gracePeriod - m_decision.elapsed), resumeNote()),
                .arithmetic = {{"stopping",
                                fmt::format("{} of {}", sharePercent(m_settings.graceShare),
                                            secondsText(pod.gracePeriod)),
                                secondsText(m_decision.elapsed)},
                               {"requests", "still active",
                                fmt::format("{} > 0", m_decision.activeRequests)}},
                .field = setting("graceShare"),
                .isHarm = true};
    }

private:
    std::vector<CalculationLine> errorLines(std::string_view relation) const
    {
        const std::string allowed =
            sharePercent(m_decision.oldErrorRate + m_settings.errorTolerance);
        return {
            {"allowed",
             fmt::format("old {} + tolerance {}", sharePercent(m_decision.oldErrorRate),
                         sharePercent(m_settings.errorTolerance)),
             allowed},
            {"errors", fmt::format("{}, last window", m_version),
             fmt::format("{} {} {}", sharePercent(m_decision.newErrorRate), relation, allowed)}};
    }

    std::string windowsSum(int windows) const
    {
        return fmt::format("{} {} × {}", windows, agree(windows, "window", "windows"),
                           secondsText(m_settings.window));
    }

    std::string resumeNote() const
    {
        return m_frame.focused().object->paused
                   ? " The guard resumes first, since undo refuses a paused Deployment."
                   : "";
    }

    Field setting(const std::string& key) const
    {
        return {"guards." + key, m_settings.tree[key].place()};
    }

    const Frame& m_frame;
    const GuardDecision& m_decision;
    const GuardSettings& m_settings;
    std::string m_version;
};

} // namespace

Explanation explainGuard(const Frame& before, const GuardDecision& decision)
{
    const GuardExplainer words(before, decision);
    Explanation result;
    switch (decision.verdict) {
    case GuardDecision::Verdict::Hold: result = words.hold(); break;
    case GuardDecision::Verdict::Resume: result = words.goOn(); break;
    case GuardDecision::Verdict::RollBackErrors: result = words.errors(); break;
    case GuardDecision::Verdict::RollBackSlowStart: result = words.slowStart(); break;
    case GuardDecision::Verdict::RollBackSlowShutdown: result = words.drain(); break;
    }
    result.actor = actorName(Actor::Guard);
    return result;
}

std::string_view verdictLabel(GuardDecision::Verdict verdict)
{
    if (verdict == GuardDecision::Verdict::Hold) {
        return "pause";
    }
    return verdict == GuardDecision::Verdict::Resume ? "resume" : "roll back";
}

} // namespace rollscope::explanation
