#include "model/kubernetes/api/read_autoscaler.h"

#include "model/base/text.h"

#include <algorithm>

namespace rollscope::kubernetes {
namespace {

void readScalingRules(const FieldReader& field, ScalingRules& rules)
{
    using enum ScalingRules::Select;
    if (const auto seconds = field["stabilizationWindowSeconds"].integer(0, 3600)) {
        rules.window = std::chrono::seconds(*seconds);
    }
    rules.select =
        field["selectPolicy"]
            .choice<ScalingRules::Select>({{"Max", Max}, {"Min", Min}, {"Disabled", Disabled}})
            .value_or(Max);
    std::vector<ScalingRules::Policy> policies;
    for (const FieldReader& policy : field["policies"].items()) {
        const auto value = policy["value"].integer(1);
        const auto period = policy["periodSeconds"].integer(1, 1800);
        if (value && period) {
            policies.push_back({{*value, policy.value()["type"].text() == "Percent"},
                                std::chrono::seconds(*period)});
        }
    }
    if (!policies.empty()) {
        rules.policies = std::move(policies);
    }
}

void readMetric(const FieldReader& metric, Autoscaler& autoscaler)
{
    const FieldReader resource = metric["resource"];
    const FieldReader percent = resource["target"].isSet()
                                    ? resource["target"]["averageUtilization"]
                                    : resource["targetAverageUtilization"]; // of v2beta1
    const bool isCpu = resource.value()["name"].text() == cpuResource;
    if (const auto target = percent.integer(1); target && isCpu) {
        autoscaler.targetUtilization =
            std::min(*target, autoscaler.targetUtilization.value_or(*target));
        return;
    }
    std::string name = metric.value()["type"].text();
    for (const Member& source : metric.value().members()) {
        for (const Value& given :
             {source.value["name"], source.value["metricName"], source.value["metric"]["name"]}) {
            name = given.isString() ? given.text() : name;
        }
    }
    autoscaler.otherMetrics.push_back(excerpt(name));
}

} // namespace

Autoscaler readAutoscaler(const FieldReader& root, const Metadata& meta)
{
    Problems ignored;
    const FieldReader object(root.value(), "", ignored);
    const FieldReader spec = object["spec"];
    Autoscaler autoscaler{.meta = meta, .tree = root.value()};
    autoscaler.meta.labels = object["metadata"]["labels"].stringMap();
    autoscaler.meta.annotations = object["metadata"]["annotations"].stringMap();
    autoscaler.minReplicas = spec["minReplicas"].integer().value_or(1);
    autoscaler.maxReplicas = spec["maxReplicas"].integer().value_or(0);
    if (const Value& target = spec.value()["scaleTargetRef"];
        (target["kind"].text() == "Deployment" || target["kind"].text() == "StatefulSet") &&
        std::max(autoscaler.minReplicas, 1) <= autoscaler.maxReplicas) {
        autoscaler.target = target["name"].text();
        autoscaler.targetKind = target["kind"].text();
    }
    for (const FieldReader& metric : spec["metrics"].items()) {
        readMetric(metric, autoscaler);
    }
    // autoscaling/v1 keeps every other metric in an annotation.
    if (autoscaler.meta.annotations.contains("autoscaling.alpha.kubernetes.io/metrics")) {
        autoscaler.otherMetrics.emplace_back("annotation");
    }
    if (const auto percent = spec["targetCPUUtilizationPercentage"].integer(1);
        percent || (!autoscaler.targetUtilization && autoscaler.otherMetrics.empty())) {
        autoscaler.targetUtilization = percent.value_or(80);
    }
    autoscaler.hasBehavior = spec["behavior"].isSet();
    readScalingRules(spec["behavior"]["scaleUp"], autoscaler.scaleUp);
    readScalingRules(spec["behavior"]["scaleDown"], autoscaler.scaleDown);
    return autoscaler;
}

} // namespace rollscope::kubernetes
