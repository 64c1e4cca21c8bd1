#include "model/explanation/wording/finding_context.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/autoscaling.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

std::string basisText(const AutoscalerDecision& decision, const Autoscaler& autoscaler)
{
    using enum AutoscalerDecision::Basis;
    switch (decision.basis) {
    case OutOfBounds:
        return fmt::format("It keeps the replicas between {} and {}, whoever sets them.",
                           autoscaler.minReplicas, autoscaler.maxReplicas);
    case ZeroReplicas: return "It leaves a workload with 0 replicas alone.";
    case Ambiguous: return "Two autoscalers have the same target, so neither acts on its metrics.";
    case UnknownMetric: return "Rollscope cannot compute its metrics.";
    case MissingRequest:
        return fmt::format(
            "Utilization is a share of the CPU requests, and the container {} has none.",
            decision.container);
    case NoSamples:
        return "No Pod has been Ready for a whole sample of 15 s, so it has nothing to measure.";
    case WithinTolerance:
        return fmt::format("CPU is at {}% of the requests, within a tenth of the {}% target.",
                           *decision.utilization, decision.target);
    case Damped:
        return fmt::format(
            "CPU is at {}%, over the {}% target, but {} not measured yet and {} as idle.",
            *decision.utilization, decision.target,
            counted(decision.setAsidePods, "Pod") + (decision.setAsidePods == 1 ? " is" : " are"),
            agree(decision.setAsidePods, "counts", "count"));
    case Ratio: break;
    }
    return fmt::format("CPU is at {}% of the requests, and the target is {}%.",
                       *decision.utilization, decision.target);
}

/// Why it does not follow its recommendation: a sentence, and a line of arithmetic.
std::pair<std::string, CalculationLine> limitText(const AutoscalerDecision& decision,
                                                  const Autoscaler& autoscaler)
{
    using enum AutoscalerDecision::Limit;
    const std::string to = std::to_string(decision.to);
    const bool isUp = decision.recommended > decision.stabilized;
    switch (decision.limit) {
    case None: break;
    case OtherMetric:
        return {"It does not scale down while one of its metrics is unknown.", {"kept", to}};
    case Window: {
        const std::string window =
            secondsText((isUp ? autoscaler.scaleUp : autoscaler.scaleDown).window);
        return {fmt::format("It goes no {} than any recommendation of the last {}.",
                            isUp ? "higher" : "lower", window),
                {"stabilized",
                 fmt::format("{} in {}{}", isUp ? "lowest" : "highest", window,
                             decision.stabilized > decision.to ? ", up to maxReplicas" : ""),
                 to}};
    }
    case Rate:
        return {autoscaler.hasBehavior ? "Its scaling policies allow no larger step now."
                                       : "One step at most doubles the replicas, or reaches four.",
                {"allowed",
                 autoscaler.hasBehavior ? "by the policies"
                                        : fmt::format("max(2 × {}, 4)", decision.from),
                 to}};
    case Bound: {
        const char* key = decision.to > autoscaler.minReplicas || decision.stabilized > decision.to
                              ? "maxReplicas"
                              : "minReplicas";
        return {fmt::format("It stops at {}.", key), {"bound", key, to}};
    }
    }
    return {};
}

} // namespace

Explanation explainAutoscaler(const StepFacts& facts)
{
    const auto& decided = *facts.subject.as<AutoscalerDecided>();
    const std::string& name = facts.workload().name();
    const Autoscaler* autoscaler =
        decided.decision
            ? facts.before.find<Autoscaler>(decided.decision->autoscaler,
                                            facts.workload().object->meta.namespaceName)
            : nullptr;
    if (autoscaler == nullptr) {
        return {.headline = fmt::format("The autoscaler no longer scales {}", name),
                .why = "The replicas stay as it left them."};
    }
    const AutoscalerDecision& decision = *decided.decision;
    Explanation result{.headline = decision.to == decision.from
                                       ? fmt::format("The autoscaler keeps {} at {}", name,
                                                     counted(decision.to, "replica"))
                                       : fmt::format("The autoscaler scales {} from {} to {}", name,
                                                     decision.from, decision.to),
                       .why = basisText(decision, *autoscaler)};
    if (!decision.utilization) {
        return result;
    }
    result.arithmetic.push_back(
        {counted(decision.measuredPods, "Pod") + " measured",
         fmt::format("{}m used / {}m requested", decision.usage, decision.requests),
         fmt::format("{}%", *decision.utilization)});
    int pods = decision.measuredPods;
    if (decision.dampedUtilization) {
        pods += decision.setAsidePods;
        result.arithmetic.push_back({"with the rest",
                                     fmt::format("{} more at 0m", decision.setAsidePods),
                                     fmt::format("{}%", *decision.dampedUtilization)});
    }
    if (decision.basis == AutoscalerDecision::Basis::Ratio) {
        result.arithmetic.push_back(
            {"recommended",
             fmt::format("{} × {}% / {}%, rounded up", pods,
                         decision.dampedUtilization.value_or(*decision.utilization),
                         decision.target),
             std::to_string(decision.recommended)});
    }
    if (decision.limit != AutoscalerDecision::Limit::None) {
        auto [sentence, line] = limitText(decision, *autoscaler);
        result.why += ' ' + sentence;
        result.arithmetic.push_back(std::move(line));
    }
    return result;
}

Advice adviceOnAutoscaler(const FindingContext& context)
{
    const Workload& workload = context.frame.workloads[*context.finding.workload];
    const AutoscalerDecision& decision = *workload.autoscaling;
    const Autoscaler& autoscaler = *autoscalerOf(context.frame, workload);
    if (context.finding.kind == FindingKind::AtMaxReplicas) {
        return {fmt::format("The autoscaler of {} is at its maxReplicas, {}", workload.name(),
                            decision.from),
                fmt::format("{} It would choose {}.", basisText(decision, autoscaler),
                            counted(decision.recommended, "replica")),
                "If that CPU comes from requests, raise maxReplicas. If it comes from starting up, "
                "keep Pods unready until it has passed.",
                Field{"spec.maxReplicas", autoscaler.tree.at({"spec", "maxReplicas"}).place()}};
    }
    return {fmt::format("The autoscaler of {} cannot measure its CPU", workload.name()),
            basisText(decision, autoscaler),
            "Give every container a CPU request, sidecars too: " +
                context.command(fmt::format("set resources {} -c {} --requests=cpu=100m",
                                            workload.object->reference(), decision.container)),
            Field{"spec.metrics", autoscaler.tree.at({"spec", "metrics"}).place()}};
}

Advice adviceOnUpcomingNode(const FindingContext& context)
{
    const UpcomingNode first =
        std::ranges::min(context.frame.upcomingNodes, {}, &UpcomingNode::due);
    return {context.headline("waits for a new node", "wait for a new node"),
            fmt::format("The node autoscaler asked for {} at {}, and it joins at {}.",
                        first.object->meta.name, clockText(first.requested), clockText(first.due)),
            "Wait. To avoid the wait, keep spare room in the group" +
                std::string(context.replacesOldPods()
                                ? ", or set maxSurge to 0 and maxUnavailable to 1."
                                : "."),
            containerField(context.spec(), "resources")};
}

Explanation explainNodeRequest(const StepFacts& facts)
{
    const UpcomingNode& first = facts.subject.as<NodeRequested>()->upcoming;
    const auto count = std::ssize(facts.all<NodeRequested>());
    return {.headline = fmt::format("The node autoscaler asks for {}", counted(count, "more node")),
            .why = fmt::format("A Pending Pod would fit on a new node, and the group is below its "
                               "maxCount. The node {} takes {} to join.",
                               first.object->meta.name, secondsText(first.due - first.requested))};
}

Explanation explainNewNode(const StepFacts& facts)
{
    std::vector<std::string> names;
    for (const NodeWritten* written : facts.all<NodeWritten>()) {
        names.push_back(written->object->meta.name);
    }
    const auto count = std::ssize(names);
    return {.headline = fmt::format("The {} {} {} the cluster", agree(count, "node", "nodes"),
                                    listed(names, 3), agree(count, "joins", "join")),
            .why =
                fmt::format("That took {} from the request. A new node has no images yet.",
                            durationText(facts.subject.at - facts.trace[*facts.subject.cause].at))};
}

} // namespace rollscope::explanation
