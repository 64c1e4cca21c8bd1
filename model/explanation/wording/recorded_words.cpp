#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace rollscope::explanation {

namespace {

/// Says what a log shows, and no reason that it does not give.
class RecordedCaption {
public:
    explicit RecordedCaption(const StepFacts& facts) : m_facts(facts) {}

    Explanation operator()(const WorkloadWritten& written) const
    {
        const WorkloadObject& object = *written.object;
        std::string why = "The log does not say who made the change.";
        if (m_facts.trace.track().observationOf(object)->lacksObject) {
            why = fmt::format("The log has no {}, so this is told from its Pods.", object.kind());
        }
        if (written.templateChanged) {
            return {.headline =
                        fmt::format("The {} {} {} {}", object.kind(), object.meta.name,
                                    written.current ? "goes back to" : "gets a new template, with",
                                    baseName(object.podTemplate->mainContainer().image)),
                    .why = why};
        }
        const std::string change = object.paused != written.previous->paused
                                       ? (object.paused ? "paused" : "resumed")
                                   : object.replicas != written.previous->replicas
                                       ? "scaled to " + counted(object.replicas, "Pod")
                                       : "edited";
        return {.headline = fmt::format("The {} {} is {}", object.kind(), object.meta.name, change),
                .why = why};
    }

    Explanation operator()(const PodCreated& /*created*/) const
    {
        std::vector<std::string> nodes;
        for (const PodId id : m_facts.pods) {
            if (const std::optional<NodeId> node = m_facts.trace.lastFrame().pods[id].node) {
                addOnce(nodes, m_facts.trace.lastFrame().nodes[*node].name());
            }
        }
        return ofPods("is created", "are created",
                      nodes.empty()
                          ? countsText()
                          : fmt::format("The scheduler chose {}; its scores are unknown. {}",
                                        listed(nodes, 3), countsText()));
    }

    Explanation operator()(const PodDeleted& deleted) const
    {
        return ofPods("is deleted", "are deleted",
                      fmt::format("The grace period is {}. {}", secondsText(deleted.gracePeriod),
                                  countsText()));
    }

    Explanation operator()(const PodUnschedulable& failed) const
    {
        return harmful(
            ofPods("fits on no node", "fit on no node",
                   fmt::format("The scheduler reported “{}”", failed.failure->message())));
    }

    Explanation operator()(const PodBound& /*bound*/) const
    {
        return ofPods("gets a node", "get a node", since("It waited", m_facts.pod().created));
    }

    Explanation operator()(const PullFailed& /*failed*/) const
    {
        return harmful(ofPods("cannot pull its image", "cannot pull their image",
                              fmt::format("The image is {}.", spec().image)));
    }

    Explanation operator()(const ConfigMissing& missing) const
    {
        return harmful(
            ofPods("cannot start", "cannot start",
                   fmt::format("The status is {}. {}", missing.reportedReason, missing.what)));
    }

    Explanation operator()(const ContainerStarted& started) const
    {
        const ContainerStatus& was = m_facts.before.pods[started.pod].containers[started.container];
        return started.isRestart
                   ? ofPods("restarts", "restart", since("It was down for", was.since))
                   : ofPods("starts a container", "start a container",
                            since("It has had its node for", m_facts.pod().bound));
    }

    Explanation operator()(const ContainerExited& exited) const
    {
        const ContainerExit& exit = *exited.exit;
        const std::string why =
            fmt::format("The container {} ran for {}.", spec().name, durationText(exit.ranFor));
        if (exit.cause == ExitCause::Completed) {
            return ofPods("finishes an init container", "finish an init container", why);
        }
        const std::string how = fmt::format(" with code {} ({})", exit.code(), exit.reason());
        return harmful(ofPods("exits" + how, "exit" + how, why));
    }

    Explanation operator()(const ReadinessChanged& changed) const
    {
        if (!changed.ready) {
            return harmful(ofPods("is no longer Ready", "are no longer Ready", countsText()));
        }
        return ofPods(
            "is Ready", "are Ready",
            fmt::format("{} {}",
                        since("The container has run for", m_facts.pod().mainContainer().since),
                        countsText()));
    }

    Explanation operator()(const PodRemoved& /*removed*/) const
    {
        return ofPods("is gone", "are gone",
                      since("Stopping took", m_facts.pod().deleted.value_or(m_facts.subject.at)));
    }

    Explanation operator()(const RolloutCompleted& /*completed*/) const
    {
        const Workload& workload = m_facts.workload();
        return {.headline = fmt::format("The rollout to {} is complete",
                                        newVersionName(m_facts.after, workload)),
                .why = fmt::format("{} {}", since("It took", workload.templateChanged.value_or(0s)),
                                   countsText())};
    }

    Explanation operator()(const ConditionsChanged& /*changed*/) const
    {
        return harmful({.headline = "The rollout passes its deadline",
                        .why = "The Deployment reports ProgressDeadlineExceeded. Kubernetes does "
                               "not roll back by itself."});
    }

    Explanation operator()(const auto& /*minor*/) const { return explainMinorEvent(m_facts); }

private:
    static Explanation harmful(Explanation explanation)
    {
        explanation.isHarm = true;
        return explanation;
    }

    const Container& spec() const
    {
        return m_facts.pod().podTemplate->containers[m_facts.containerIndex()];
    }

    Explanation ofPods(const std::string& one, const std::string& many, std::string why) const
    {
        return {.headline =
                    sentenceCase(fmt::format("{} {}", m_facts.podsText(), m_facts.verb(one, many))),
                .why = std::move(why)};
    }

    std::string since(std::string_view lead, Time time) const
    {
        return m_facts.subject.at - time < 1s
                   ? fmt::format("{} less than a second.", lead)
                   : fmt::format("{} {}.", lead, durationText(m_facts.subject.at - time));
    }

    std::string countsText() const
    {
        const PodCounts& counts = m_facts.workload().counts;
        return fmt::format("Of {}, {} {} Ready.", counted(counts.existing(), "Pod"),
                           counts.ready == 0 ? "none" : numberWord(counts.ready),
                           agree(std::max(counts.ready, 1), "is", "are"));
    }

    const StepFacts& m_facts;
};

} // namespace

Explanation explainRecorded(const StepFacts& facts)
{
    Explanation result = std::visit(RecordedCaption(facts), facts.subject.change);
    result.actor = "Recorded";
    return result;
}

} // namespace rollscope::explanation
