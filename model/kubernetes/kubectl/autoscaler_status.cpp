#include "model/kubernetes/kubectl/autoscaler_status.h"

#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/cluster/autoscaling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace rollscope::kubernetes::kubectl {
namespace {

/// A type, a status, a reason and a message.
using AutoscalerCondition = std::array<std::string, 4>;

const AutoscalerDecision& lastDecision(const Frame& frame, const Autoscaler& autoscaler)
{
    static const AutoscalerDecision none;
    const Workload* workload = scaleTargetOf(frame, autoscaler);
    return workload != nullptr ? *workload->autoscaling : none;
}

std::string scaleReference(const Autoscaler& autoscaler)
{
    const Value& target = autoscaler.tree.at({"spec", "scaleTargetRef"});
    return target["kind"].text() + '/' + target["name"].text();
}

AutoscalerCondition ableToScale(const AutoscalerDecision& decision)
{
    if (decision.to != decision.from) {
        return {"AbleToScale", "True", "SucceededRescale",
                fmt::format("the HPA controller was able to update the target scale to {}",
                            decision.to)};
    }
    if (!decision.utilization) {
        return {"AbleToScale", "True", "SucceededGetScale",
                "the HPA controller was able to get the target's current scale"};
    }
    if (decision.limit == AutoscalerDecision::Limit::OtherMetric ||
        decision.stabilized == decision.recommended) {
        return {"AbleToScale", "True", "ReadyForNewScale", "recommended size matches current size"};
    }
    const bool isDown = decision.stabilized > decision.recommended;
    return {"AbleToScale", "True", isDown ? "ScaleDownStabilized" : "ScaleUpStabilized",
            fmt::format("recent recommendations were {} than current one, applying the {} recent "
                        "recommendation",
                        isDown ? "higher" : "lower", isDown ? "highest" : "lowest")};
}

AutoscalerCondition scalingActive(const AutoscalerDecision& decision)
{
    using enum AutoscalerDecision::Basis;
    if (decision.basis == ZeroReplicas) {
        return {"ScalingActive", "False", "ScalingDisabled",
                "scaling is disabled since the replica count of the target is zero"};
    }
    if (decision.basis == Ambiguous) {
        return {"ScalingActive", "False", "AmbiguousSelector",
                "the pods are controlled by multiple HPAs"};
    }
    if (decision.basis == UnknownMetric ||
        decision.limit == AutoscalerDecision::Limit::OtherMetric) {
        return {"ScalingActive", "Unknown", "NotSimulated",
                "[simulated] Rollscope cannot compute a metric"};
    }
    if (const std::string failure = metricFailure(decision); !failure.empty()) {
        return {"ScalingActive", "False", "FailedGetResourceMetric",
                "the HPA was unable to compute the replica count: " + failure};
    }
    return {"ScalingActive", "True", "ValidMetricFound",
            "the HPA was able to successfully calculate a replica count from cpu resource "
            "utilization (percentage of request)"};
}

AutoscalerCondition scalingLimited(const AutoscalerDecision& decision)
{
    const bool isCapped = decision.to < decision.stabilized;
    if (decision.limit == AutoscalerDecision::Limit::Bound) {
        return {"ScalingLimited", "True", isCapped ? "TooManyReplicas" : "TooFewReplicas",
                fmt::format("the desired replica count is {} replica count",
                            isCapped ? "more than the maximum" : "less than the minimum")};
    }
    if (decision.limit == AutoscalerDecision::Limit::Rate) {
        return {"ScalingLimited", "True", isCapped ? "ScaleUpLimit" : "ScaleDownLimit",
                fmt::format("the desired replica count is {} faster than the maximum scale rate",
                            isCapped ? "increasing" : "decreasing")};
    }
    return {"ScalingLimited", "False", "DesiredWithinRange",
            "the desired count is within the acceptable range"};
}

std::vector<AutoscalerCondition> autoscalerConditions(const AutoscalerDecision& decision)
{
    if (decision.autoscaler.empty()) {
        return {};
    }
    std::vector conditions{ableToScale(decision), scalingActive(decision)};
    if (decision.utilization) {
        conditions.push_back(scalingLimited(decision));
    }
    return conditions;
}

std::string describeScalingRules(std::string_view direction, const ScalingRules& rules)
{
    constexpr std::array selections{"Max", "Min", "Disabled"};
    std::string text = fmt::format(
        "  Scale {}:\n    Stabilization Window: {} seconds\n    Select Policy: {}\n    Policies:\n",
        direction, rules.window / 1s, selections.at(static_cast<std::size_t>(rules.select)));
    for (const auto& [change, period] : rules.policies) {
        text += fmt::format("      - Type: {}\tValue: {}\tPeriod: {} seconds\n",
                            change.isPercent ? "Percent" : "Pods", change.value, period / 1s);
    }
    return text;
}

/// What `get` and `describe` say about one entry of `metrics`.
struct MetricText {
    std::string column;
    std::string description;
};

MetricText metricTextOf(const Value& metric, const AutoscalerDecision& decision)
{
    const auto found = std::ranges::find_if(
        metric.members(), [](const Member& member) { return member.value.isMap(); });
    const Value source = found == metric.members().end() ? Value() : found->value;
    // The second name of each is that of autoscaling/v2beta1.
    const auto target = [&](std::string_view key, std::string_view older) {
        return (source["target"][key].isSet() ? source["target"][key] : source[older]).text();
    };
    const std::string percent = target("averageUtilization", "targetAverageUtilization");
    const std::string average = target("averageValue", "targetAverageValue");
    const std::string wanted = !percent.empty()   ? percent + '%'
                               : !average.empty() ? average
                                                  : target("value", "targetValue");
    const std::string& type = metric["type"].text();
    if (!source["name"].isSet()) {
        const Value& name =
            source["metric"].isSet() ? source["metric"]["name"] : source["metricName"];
        return {fmt::format("<unknown>/{}{}", wanted,
                            type != "Pods" && !average.empty() ? " (avg)" : ""),
                fmt::format("\"{}\"{}:\t<unknown> / {}", name.text(),
                            type == "Pods" ? " on pods" : "", wanted)};
    }
    const std::string& name = source["name"].text();
    const bool isOfPods = !source["container"].isSet();
    const bool isKnown =
        isOfPods && name == cpuResource && !percent.empty() && decision.utilization;
    const std::string current = isKnown ? fmt::format("{}%", *decision.utilization) : "<unknown>";
    return {fmt::format("{}: {}/{}", name, current, wanted),
            fmt::format(
                "resource {}{} on pods{}:\t{}{} / {}", name,
                isOfPods ? "" : fmt::format(" of container \"{}\"", source["container"].text()),
                percent.empty() ? "" : "  (as a percentage of request)", current,
                isKnown ? fmt::format(" ({})", quantityText(cpuResource,
                                                            decision.usage / decision.measuredPods))
                        : "",
                wanted)};
}

std::vector<MetricText> metricTextsOf(const Autoscaler& autoscaler,
                                      const AutoscalerDecision& decision)
{
    std::vector<MetricText> texts;
    for (const Value& metric : autoscaler.tree.at({"spec", "metrics"}).items()) {
        texts.push_back(metricTextOf(metric, decision));
    }
    // The target is a default, or in the fields of autoscaling/v1.
    if (texts.empty() && autoscaler.targetUtilization) {
        texts.push_back(metricTextOf(Value()
                                         .withAt({"resource", "name"}, Value::string("cpu"))
                                         .withAt({"resource", "target", "averageUtilization"},
                                                 Value::number(*autoscaler.targetUtilization)),
                                     decision));
    }
    return texts;
}

} // namespace

const Workload* scaleTargetOf(const Frame& frame, const Autoscaler& autoscaler)
{
    const Workload* workload = frame.findTarget(autoscaler);
    return workload != nullptr && autoscalerOf(frame, *workload) == &autoscaler ? workload
                                                                                : nullptr;
}

Columns autoscalerColumns(const Frame& frame, const Autoscaler& autoscaler, const Column& age)
{
    const AutoscalerDecision& decision = lastDecision(frame, autoscaler);
    std::vector<std::string> targets;
    std::ranges::transform(metricTextsOf(autoscaler, decision), std::back_inserter(targets),
                           &MetricText::column);
    constexpr std::size_t mostListed = 2;
    if (targets.size() > mostListed) {
        targets[mostListed - 1] += fmt::format(" + {} more...", targets.size() - mostListed);
    }
    targets.resize(std::clamp<std::size_t>(targets.size(), 1, mostListed), "<unknown>");
    return {{"REFERENCE", scaleReference(autoscaler)},
            {"TARGETS", fmt::format("{}", fmt::join(targets, ", "))},
            {"MINPODS", std::to_string(autoscaler.minReplicas)},
            {"MAXPODS", std::to_string(autoscaler.maxReplicas)},
            {"REPLICAS", std::to_string(decision.from)},
            age};
}

std::string describeAutoscaler(const Frame& frame, const Autoscaler& autoscaler)
{
    const AutoscalerDecision& decision = lastDecision(frame, autoscaler);
    std::string text =
        fmt::format("Reference:\t{}\nMetrics:\t( current / target )\n", scaleReference(autoscaler));
    for (const MetricText& metric : metricTextsOf(autoscaler, decision)) {
        text += fmt::format("  {}\n", metric.description);
    }
    text += fmt::format("Min replicas:\t{}\nMax replicas:\t{}\n", autoscaler.minReplicas,
                        autoscaler.maxReplicas);
    if (autoscaler.hasBehavior) {
        text += "Behavior:\n" + describeScalingRules("Up", autoscaler.scaleUp) +
                describeScalingRules("Down", autoscaler.scaleDown);
    }
    text += fmt::format("{} pods:\t{} current / {} desired\n",
                        autoscaler.tree.at({"spec", "scaleTargetRef", "kind"}).text(),
                        decision.from, decision.to);
    const std::vector<AutoscalerCondition> conditions = autoscalerConditions(decision);
    if (!conditions.empty()) {
        text += "Conditions:\n  Type\tStatus\tReason\tMessage\n  ----\t------\t------\t-------\n";
    }
    for (const AutoscalerCondition& condition : conditions) {
        text += fmt::format("  {}\n", fmt::join(condition, "\t"));
    }
    return text;
}

Value autoscalerTree(const Frame& frame, const Autoscaler& autoscaler)
{
    const AutoscalerDecision& decision = lastDecision(frame, autoscaler);
    std::vector<Value> conditions;
    for (const auto& [type, status, reason, message] : autoscalerConditions(decision)) {
        conditions.push_back(mapOfLabels(
            {{"type", type}, {"status", status}, {"reason", reason}, {"message", message}}));
    }
    const Value metric = mapOfLabels({{"type", "Resource"}})
                             .with("resource", mapOfLabels({{"name", "cpu"}}))
                             .withAt({"resource", "current", "averageUtilization"},
                                     Value::number(decision.utilization.value_or(0)));
    return autoscaler.tree.with(
        "status", mapOf({{"conditions", conditions.empty() ? Value() : Value::list(conditions)},
                         {"currentMetrics", decision.utilization ? Value::list({metric}) : Value()},
                         {"currentReplicas", Value::number(decision.from)},
                         {"desiredReplicas", Value::number(decision.to)}}));
}

std::string metricFailure(const AutoscalerDecision& decision)
{
    using enum AutoscalerDecision::Basis;
    const std::string start = "failed to get cpu utilization: ";
    return decision.basis == MissingRequest
               ? start + "missing request for cpu in container " + decision.container
           : decision.basis == NoSamples
               ? start + "did not receive metrics for targeted pods (pods might be unready)"
               : "";
}

std::string rescaleMessage(const AutoscalerDecision& decision)
{
    const bool isUp = decision.to > decision.from;
    const bool isOutside = decision.basis == AutoscalerDecision::Basis::OutOfBounds;
    return fmt::format("New size: {}; reason: {}", decision.to,
                       isOutside ? (isUp ? "Current number of replicas below Spec.MinReplicas"
                                         : "Current number of replicas above Spec.MaxReplicas")
                       : isUp    ? "cpu resource utilization (percentage of request) above target"
                                 : "All metrics below target");
}

} // namespace rollscope::kubernetes::kubectl
