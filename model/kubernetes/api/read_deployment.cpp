#include "model/kubernetes/api/read_deployment.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/kubernetes/api/field_rules.h"
#include "model/kubernetes/api/read_placement.h"
#include "model/kubernetes/api/read_template.h"
#include "model/kubernetes/api/template_defaults.h"

#include <fmt/format.h>

namespace rollscope::kubernetes {
namespace {

constexpr std::string_view kustomizeAdvice =
    "if this is a Kustomize base or patch, build it with `kubectl kustomize` first";

/// What `kubectl convert` would make of a Deployment from before apps/v1.
Value withCurrentApiVersion(const FieldReader& root)
{
    const FieldReader version = root["apiVersion"];
    Value tree = root.value();
    if (version.value().text() == "apps/v1") {
        return tree;
    }
    tree =
        tree.with("apiVersion", Value::string("apps/v1").placed(version.place(), Origin::Default));
    const Value labels = tree.at({"spec", "template", "metadata", "labels"});
    if (!tree.at({"spec", "selector"}).isSet() && labels.isMap()) {
        root["spec"]["selector"].warn(
            "missing, and apps/v1 requires it; the template's labels are used");
        tree = tree.withAt({"spec", "selector", "matchLabels"}, labels);
    }
    return tree;
}

Value withStrategyDefaults(const Value& tree)
{
    Value strategy = tree.at({"spec", "strategy"});
    if (!tree["spec"].isMap() || (strategy.isSet() && !strategy.isMap())) {
        return tree;
    }
    if (!strategy.isSet()) {
        strategy = Value::map({}).placed({}, Origin::Default);
    }
    if (strategy["type"] == Value::string("")) {
        strategy = strategy.with("type", {});
    }
    strategy = withDefault(strategy, "type", Value::string("RollingUpdate"));
    if (strategy["type"].text() == "RollingUpdate") {
        strategy = withDefault(strategy, "rollingUpdate", Value::map({}));
        for (const char* bound : {"maxSurge", "maxUnavailable"}) {
            if (const Value rolling = strategy["rollingUpdate"]; rolling.isMap()) {
                strategy = strategy.with("rollingUpdate",
                                         withDefault(rolling, bound, Value::string("25%")));
            }
        }
    }
    return tree.withAt({"spec", "strategy"}, strategy);
}

void readStrategy(const FieldReader& field, Deployment& deployment)
{
    const FieldReader rolling = field["rollingUpdate"];
    if (readSupported(field["type"], {"Recreate", "RollingUpdate"}) == 0) {
        deployment.strategy = Strategy::Recreate;
        if (rolling.isSet()) {
            rolling.error("Forbidden: may not be specified when strategy `type` is 'Recreate'");
        }
        return;
    }

    deployment.maxSurge = readCountOrPercent(rolling["maxSurge"]).value_or(deployment.maxSurge);
    deployment.maxUnavailable =
        readShare(rolling["maxUnavailable"]).value_or(deployment.maxUnavailable);
    if (deployment.maxSurge.value == 0 && deployment.maxUnavailable.value == 0) {
        reportInvalid(rolling["maxUnavailable"], "may not be 0 when `maxSurge` is 0");
    }
}

void readPacing(const FieldReader& spec, Deployment& deployment)
{
    const int minReady = readCount(spec["minReadySeconds"]).value_or(0);
    const FieldReader deadlineField = spec["progressDeadlineSeconds"];
    const int deadline = readCount(deadlineField).value_or(600);
    if (deadline <= minReady) {
        deadlineField.error(
            fmt::format("Invalid value: {}: must be greater than minReadySeconds", deadline));
    }
    deployment.minReady = clampedSeconds(minReady);
    deployment.progressDeadline = deadline == std::numeric_limits<int>::max()
                                      ? std::nullopt
                                      : std::optional(clampedSeconds(deadline));
    deployment.revisionHistoryLimit = readCount(spec["revisionHistoryLimit"]).value_or(10);
    deployment.paused = spec["paused"].boolean().value_or(false);
}

void readOwnTemplate(const FieldReader& field, Deployment& deployment)
{
    const FieldReader spec = field["spec"];
    expectValue(spec["containers"], kustomizeAdvice);
    readSupported(spec["restartPolicy"], {"Always"});
    if (spec["activeDeadlineSeconds"].isSet()) {
        spec["activeDeadlineSeconds"].error(
            "Forbidden: activeDeadlineSeconds in ReplicaSet is not Supported");
    }
    deployment.podTemplate = readPodTemplate(field, deployment.meta.namespaceName);
}

void readOwnSelector(const FieldReader& spec, Deployment& deployment)
{
    const FieldReader field = spec["selector"];
    const auto selector = expectValue(field, kustomizeAdvice) ? readSelector(field) : std::nullopt;
    if (!selector) {
        return;
    }
    deployment.selector = *selector;
    if (selector->requirements.empty()) {
        reportInvalid(field, "empty selector is invalid for deployment");
    } else if (!selector->matches(deployment.podTemplate->labels)) {
        reportInvalid(spec["template"]["metadata"]["labels"],
                      "`selector` does not match template `labels`");
    }
}

} // namespace

Deployment readDeployment(const FieldReader& written, const Metadata& meta)
{
    Deployment deployment;
    deployment.meta = meta;
    deployment.tree = withStrategyDefaults(withCurrentApiVersion(written)).with("status", {});
    deployment.dumpedStatus = written.value()["status"];
    const FieldReader spec =
        FieldReader(deployment.tree, written.path(), written.problems())["spec"];
    if (const FieldReader replicas = spec["replicas"];
        replicas.value().asNumber() > limits::replicas) {

        reportInvalid(replicas, fmt::format("over Rollscope's limit of {} replicas",
                                            groupedDigits(limits::replicas)));
    } else {
        deployment.replicas = readCount(replicas).value_or(1);
    }
    readOwnTemplate(spec["template"], deployment);
    readOwnSelector(spec, deployment);
    readStrategy(spec["strategy"], deployment);
    readPacing(spec, deployment);
    return deployment;
}

} // namespace rollscope::kubernetes
