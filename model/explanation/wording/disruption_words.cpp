#include "model/explanation/wording/admission_advice.h"
#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/controllers/node_controller.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {

Explanation explainFault(const StepFacts& facts)
{
    const auto& struck = *facts.subject.as<FaultInjected>();
    const std::string& subject = struck.fault.subject;
    const bool isLoss = struck.fault.kind == Fault::Kind::NodeLost;
    if (const NodeState* node = facts.before.findNode(subject);
        (isLoss || struck.fault.kind == Fault::Kind::NodeBack) && node != nullptr &&
        facts.before.isDown(node->id) == isLoss) {
        return {.headline =
                    fmt::format("The node {} is already {}", subject, isLoss ? "down" : "up"),
                .why = "Nothing changes."};
    }
    switch (struck.fault.kind) {
    case Fault::Kind::NodeLost:
        return {.headline =
                    fmt::format("The node {} fails, and Kubernetes does not know yet", subject),
                .why = fmt::format("Its containers have stopped, but the API server still has the "
                                   "last status. Its Pods keep that status for {}.",
                                   secondsText(nodeMonitorGrace)),
                .isHarm = true};
    case Fault::Kind::NodeBack:
        return {.headline = fmt::format("The node {} is back", subject),
                .why = "Its kubelet cleans up the Pods that were deleted meanwhile and starts the "
                       "others again, and the scheduler may use it."};
    case Fault::Kind::DependencyAway:
        return {.headline = fmt::format("The dependency {} goes down", subject),
                .why = "The Pods are healthy, but requests that need it fail. What Kubernetes does "
                       "next depends on which probe checks it.",
                .isHarm = true};
    case Fault::Kind::DependencyBack:
        return {.headline = fmt::format("The dependency {} is back", subject),
                .why = "Every Pod that is still running can answer again at once. One that was "
                       "killed meanwhile has to finish starting first."};
    case Fault::Kind::ImageDeleted:
        return {.headline = fmt::format("The image {} is deleted everywhere", shortImage(subject)),
                .why = "Running containers are not affected, but no new one can start. A revision "
                       "keeps only the image's name, not the image."};
    case Fault::Kind::Load:
        return {.headline = fmt::format("The load goes from {} to {} requests a second",
                                        facts.before.simulator.requestsPerSecond,
                                        struck.fault.requestsPerSecond),
                .why = "The controller does not notice: it counts Pods, not requests."};
    case Fault::Kind::PodHangs: break;
    }
    if (!struck.pod) {
        return {.headline = "No process hangs",
                .why = fmt::format("There is no running Pod for “{}” at this moment.", subject)};
    }
    return {.headline = fmt::format("The process in {} hangs",
                                    podByVersion(facts.after, facts.pod(), "one")),
            .why = "It has not exited, so the kubelet sees a running container. Only a probe can "
                   "tell that it no longer answers.",
            .isHarm = true};
}

Explanation explainEviction(const StepFacts& facts)
{
    const NodeState& node = facts.after.nodes[*facts.pod().node];
    const std::string headline = sentenceCase(fmt::format("{} {} evicted from {}", facts.podsText(),
                                                          facts.verb("is", "are"), node.name()));
    if (facts.subject.as<PodDeleted>()->reason == DeleteReason::Evicted) {
        return {.headline = headline,
                .why = "No disruption budget blocks it, so the eviction becomes an ordinary "
                       "deletion, with the usual grace period."};
    }
    if (!node.unreachable) {
        return {.headline = headline,
                .why = "The node has a NoExecute taint, and any toleration for it has expired. "
                       "Disruption budgets do not apply."};
    }
    return {.headline = fmt::format("Kubernetes deletes {} on the lost node {}", facts.podsText(),
                                    node.name()),
            .why = "Replacements can now be created. The lost node cannot confirm that its Pods "
                   "have stopped, so they stay Terminating until it comes back.",
            .arithmetic = {{"unreachable", "", clockText(node.healthSince)},
                           {"deleted",
                            fmt::format("{} + toleration {}", clockText(node.healthSince),
                                        secondsText(facts.subject.at - node.healthSince)),
                            clockText(facts.subject.at)}}};
}

Explanation explainBlockedEviction(const StepFacts& facts)
{
    const auto& refused = *facts.subject.as<EvictionRefused>();
    const auto& budget = *facts.before.find<DisruptionBudget>(
        refused.budget, facts.pod().podTemplate->namespaceName);
    const Pod& pod = facts.before.pods[refused.pod];
    if (const std::optional<Advice> problem =
            adviceOnDisruptionBudgetProblem(facts.before, pod, budget)) {
        return {.headline = sentenceCase(fmt::format("{} cannot be evicted", facts.podsText())),
                .why = problem->why,
                .field = problem->field};
    }
    const std::string_view key = budget.maxUnavailable ? "maxUnavailable" : "minAvailable";
    return {.headline = fmt::format("The budget {} blocks the eviction of {}", refused.budget,
                                    facts.podsText()),
            .why = "One less Ready Pod would violate it, so the drain waits with no time limit. "
                   "kubectl retries every 5 s; here the eviction follows as soon as it can.",
            .arithmetic = {countLine("Ready", "", refused.healthy),
                           countLine("required", "", refused.required),
                           countLine("can evict",
                                     fmt::format("{} - {}", refused.healthy, refused.required),
                                     std::max(refused.healthy - refused.required, 0))},
            .field = Field{fmt::format("spec.{}", key), budget.tree.at({"spec", key}).place()}};
}

Explanation explainEndOfDrain(const StepFacts& facts)
{
    const NodeState& node = facts.after.nodes[facts.subject.as<DrainChanged>()->node];
    if (std::ranges::any_of(node.pods, [&](PodId id) {
            return facts.after.pods[id].evictionBlocker.has_value();
        })) {
        return {.headline = fmt::format("The drain of {} ends with an error", node.name()),
                .why = "The Pods that could not be evicted are still there. The node stays "
                       "cordoned until you uncordon it."};
    }
    return {.headline = fmt::format("The drain of {} is finished", node.name()),
            .why = "Its last evicted Pod is gone. It stays cordoned until you uncordon it."};
}

Explanation explainUnreachable(const StepFacts& facts)
{
    const NodeState& node = facts.before.nodes[facts.subject.as<NodeHealthChanged>()->node];
    return {.headline = fmt::format("After {} without a heartbeat, {} is marked unreachable",
                                    secondsText(nodeMonitorGrace), node.name()),
            .why = fmt::format(
                "Its Pods become not Ready, but they are not replaced yet. By default a Pod "
                "tolerates a lost node for {}.",
                secondsText(defaultUnreachableToleration)),
            .isHarm = true};
}

Explanation explainLateRouteRemoval(const StepFacts& facts)
{
    const Time deleted = *facts.pod().deleted;
    const bool hasSeveral =
        requestPath(facts.after, facts.pod(), entryService(facts.after)).size() > 1;
    return {
        .headline = fmt::format("The gateway finally stops routing to {}", facts.podsText()),
        .why = fmt::format(
            "Endpoint removal and SIGTERM happen in parallel, and SIGTERM came first: requests "
            "sent in between were refused. A preStop sleep longer than the lag{} prevents that.",
            hasSeveral ? ", in every container that a request needs," : ""),
        .arithmetic = {{"deleted", "", clockText(deleted)},
                       {"route gone",
                        fmt::format("{} + lag {}", clockText(deleted),
                                    durationText(facts.subject.at - deleted)),
                        clockText(facts.subject.at)}},
        .isHarm = true};
}

} // namespace rollscope::explanation
