#include "model/base/text.h"
#include "model/kubernetes/api/validation/rules.h"

namespace rollscope::kubernetes::validation {
namespace {

void requirePathSegment(const Cursor& name)
{
    if (name.require() &&
        (name.is({".", ".."}) || name.text().find_first_of("/%") != std::string::npos)) {
        name.refuseValue("cannot be part of a URL's path");
    }
}

void checkObjectReference(const Cursor& reference)
{
    requirePathSegment(reference["kind"]);
    requirePathSegment(reference["name"]);
    const Cursor version = reference["apiVersion"];
    const std::size_t slash = version.text().find('/');
    if (slash != version.text().rfind('/')) {
        version.refuseValue("is not a group and a version, such as apps/v1");
    } else if (reference.key() == "scaleTargetRef" && (slash == 0 || slash == std::string::npos) &&
               !reference["kind"].is({"ReplicationController"})) {
        version.refuse("must name a group and a version, such as apps/v1");
    }
}

void checkMetricTarget(const Cursor& target, std::string_view source)
{
    if (target["type"].require()) {
        target["type"].oneOf({"Utilization", "Value", "AverageValue"});
    }
    for (const Cursor& amount :
         {target["value"], target["averageValue"], target["averageUtilization"]}) {
        if (quantityOf(amount.value()).value_or(1) <= 0) {
            amount.refuseValue("is not more than 0");
        }
    }
    if (source == "pods") {
        target["averageValue"].require();
    } else if (source == "resource" || source == "containerResource") {
        target.requireOneKeyOf({"averageUtilization", "averageValue"});
    } else if (source == "external" ||
               !(target["value"].isSet() && target["averageValue"].isSet())) {
        target.requireOneKeyOf({"value", "averageValue"});
    }
}

void checkMetric(const Cursor& metric)
{
    const Cursor type = metric["type"];
    if (!type.require()) {
        return;
    }
    type.oneOf({"Resource", "ContainerResource", "Pods", "Object", "External"});
    for (const std::string_view key :
         {"resource", "containerResource", "pods", "object", "external"}) {
        const Cursor source = metric[key];
        if (lowerCase(type.text()) != lowerCase(key)) {
            source.forbid("for a metric of another type");
            continue;
        }
        if (!source.require("for a metric of this type")) {
            continue;
        }
        checkMetricTarget(source["target"], key);
        if (key == "resource" || key == "containerResource") {
            source["name"].require();
        } else {
            requirePathSegment(source["metric"]["name"]);
        }
        if (key == "object") {
            checkObjectReference(source["describedObject"]);
        } else if (key == "containerResource") {
            source["container"].require();
            source["container"].name(NameRule::DnsLabel);
            const Cursor name = source["name"];
            name.name(NameRule::LabelKey);
            if (name.text().find('/') == std::string::npos &&
                !name.text().starts_with("hugepages-")) {
                name.oneOf({"", "cpu", "memory", "ephemeral-storage"});
            }
        }
    }
}

void checkScalingRules(const Cursor& rules)
{
    rules["stabilizationWindowSeconds"].between(0, 3600);
    rules["selectPolicy"].oneOf({"Max", "Min", "Disabled"});
    if (rules["policies"].isSet()) {
        rules["policies"].require("to have a policy, or be left out");
    }
    for (const Cursor& policy : rules["policies"].items()) {
        if (policy["type"].require() && policy["value"].require() &&
            policy["periodSeconds"].require()) {
            policy["type"].oneOf({"Pods", "Percent"});
            policy["value"].atLeast(1);
            policy["periodSeconds"].between(1, 1800);
        }
    }
}

} // namespace

void checkAutoscaler(const Cursor& autoscaler)
{
    const Cursor spec = autoscaler["spec"];
    const Cursor least = spec["minReplicas"];
    const Cursor most = spec["maxReplicas"];
    checkObjectReference(spec["scaleTargetRef"]);
    least.isSet() && least.number() == 0 ? requireFeatureGate(least, "HPAScaleToZero")
                                         : least.atLeast(1);
    most.require();
    most.atLeast(1);
    if (isLargerQuantity(least, most)) {
        most.refuseValue("is less than minReplicas");
    }
    spec["targetCPUUtilizationPercentage"].atLeast(1);
    // The metrics of v2beta1 had another shape.
    if (!autoscaler["apiVersion"].is({"autoscaling/v2beta1"})) {
        for (const Cursor& metric : spec["metrics"].items()) {
            checkMetric(metric);
        }
    }
    checkScalingRules(spec["behavior"]["scaleUp"]);
    checkScalingRules(spec["behavior"]["scaleDown"]);
}

} // namespace rollscope::kubernetes::validation
