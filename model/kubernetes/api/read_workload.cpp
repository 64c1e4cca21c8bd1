#include "model/kubernetes/api/read_workload.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/base/yaml/print.h"
#include "model/kubernetes/api/field_rules.h"
#include "model/kubernetes/api/read_placement.h"
#include "model/kubernetes/api/read_template.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <limits>
#include <optional>
#include <string_view>

namespace rollscope::kubernetes {

namespace {

constexpr std::string_view kustomizeAdvice =
    "if this is a Kustomize base or patch, build it with `kubectl kustomize` first";

/// What `kubectl convert` would make of a workload from before apps/v1.
Value withCurrentApiVersion(const FieldReader& root)
{
    const FieldReader version = root["apiVersion"];
    Value tree = root.value();
    if (version.value().text() == "apps/v1") {
        return tree;
    }
    tree = tree.with("apiVersion",
                     Value::string("apps/v1").withPlace(version.place(), Origin::Default));
    const Value labels = tree.at({"spec", "template", "metadata", "labels"});
    if (!tree.at({"spec", "selector"}).isSet() && labels.isMap()) {
        root["spec"]["selector"].warn(
            "missing, and apps/v1 requires it; the template's labels are used");
        tree = tree.withAt({"spec", "selector", "matchLabels"}, labels);
    }
    return tree;
}

/// Fills in the strategy's type and, for a rolling update, these defaults.
Value withStrategyDefaults(const Value& tree, std::string_view key, const Value& defaults)
{
    Value strategy = tree.at({"spec", key});
    if (!tree["spec"].isMap() || (strategy.isSet() && !strategy.isMap())) {
        return tree;
    }
    if (!strategy.isSet()) {
        strategy = Value::map({}).withPlace({}, Origin::Default);
    }
    if (strategy["type"] == Value::string("")) {
        strategy = strategy.with("type", {});
    }
    strategy = withDefault(strategy, "type", Value::string("RollingUpdate"));
    if (strategy["type"].text() == "RollingUpdate" && defaults.isSet()) {
        strategy = withDefault(strategy, "rollingUpdate", Value::map({}));
        for (const Member& field : defaults.members()) {
            if (const Value rolling = strategy["rollingUpdate"]; rolling.isMap()) {
                strategy =
                    strategy.with("rollingUpdate", withDefault(rolling, field.key, field.value));
            }
        }
    }
    return tree.withAt({"spec", key}, strategy);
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
        readCountOrPercentUpTo100(rolling["maxUnavailable"]).value_or(deployment.maxUnavailable);
    if (deployment.maxSurge.value == 0 && deployment.maxUnavailable.value == 0) {
        reportInvalid(rolling["maxUnavailable"], "may not be 0 when `maxSurge` is 0");
    }
}

void readDeadline(const FieldReader& spec, Deployment& deployment)
{
    const FieldReader deadlineField = spec["progressDeadlineSeconds"];
    const int deadline = readCount(deadlineField).value_or(600);
    if (clampedSeconds(deadline) <= deployment.minReady) {
        deadlineField.error(
            fmt::format("Invalid value: {}: must be greater than minReadySeconds", deadline));
    }

    deployment.progressDeadline = deadline == std::numeric_limits<int>::max()
                                      ? std::nullopt
                                      : std::optional(clampedSeconds(deadline));
}

void readOwnTemplate(const FieldReader& field, WorkloadObject& workload)
{
    const FieldReader spec = field["spec"];
    expectValue(spec["containers"], kustomizeAdvice);
    readSupported(spec["restartPolicy"], {"Always"});
    if (spec["activeDeadlineSeconds"].isSet()) {
        spec["activeDeadlineSeconds"].error(fmt::format(
            "Forbidden: activeDeadlineSeconds in {} is not Supported", workload.podOwnerKind()));
    }
    // Each claim template is a volume of the Pods too, so containers may mount it.
    std::vector<std::string> claimVolumes;
    for (const Value& claim : workload.tree.at({"spec", "volumeClaimTemplates"}).items()) {
        claimVolumes.push_back(claim.at({"metadata", "name"}).text());
    }
    workload.podTemplate = readPodTemplate(field, workload.meta.namespaceName, claimVolumes);
}

void readOwnSelector(const FieldReader& spec, WorkloadObject& workload)
{
    const FieldReader field = spec["selector"];
    const auto selector = expectValue(field, kustomizeAdvice) ? readSelector(field) : std::nullopt;
    if (!selector) {
        return;
    }
    workload.selector = *selector;
    if (selector->requirements.empty()) {
        reportInvalid(field, "empty selector is invalid for " + lowerCase(workload.kind()));
    } else if (!selector->matches(workload.podTemplate->labels)) {
        reportInvalid(spec["template"]["metadata"]["labels"],
                      "`selector` does not match template `labels`");
    }
}

/// Reads what every kind has, and returns the spec with the strategy's defaults.
FieldReader readCommonFields(const FieldReader& written, const Metadata& meta,
                             const Value& rollingDefaults, WorkloadObject& workload)
{
    workload.meta = meta;
    workload.tree = withStrategyDefaults(withCurrentApiVersion(written), workload.strategyKey(),
                                         rollingDefaults)
                        .with("status", {});
    workload.dumpedStatus = written.value()["status"];
    const FieldReader spec = FieldReader(workload.tree, written.path(), written.problems())["spec"];
    if (workload.isScalable() && spec["replicas"].value().asNumber() > limits::replicas) {
        reportInvalid(spec["replicas"], fmt::format("over Rollscope's limit of {} replicas",
                                                    groupedDigits(limits::replicas)));
    } else if (workload.isScalable()) {
        workload.replicas = readCount(spec["replicas"]).value_or(1);
    }
    readOwnTemplate(spec["template"], workload);
    readOwnSelector(spec, workload);
    workload.minReady = clampedSeconds(readCount(spec["minReadySeconds"]).value_or(0));
    workload.revisionHistoryLimit = readCount(spec["revisionHistoryLimit"]).value_or(10);
    return spec;
}

Strategy readUpdateType(const FieldReader& strategy)
{
    return readSupported(strategy["type"], {"OnDelete", "RollingUpdate"}) == 0
               ? Strategy::OnDelete
               : Strategy::RollingUpdate;
}

} // namespace

Deployment readDeployment(const FieldReader& written, const Metadata& meta)
{
    static const Value defaults = mapOfLabels({{"maxSurge", "25%"}, {"maxUnavailable", "25%"}});
    Deployment deployment;
    const FieldReader spec = readCommonFields(written, meta, defaults, deployment);
    readStrategy(spec["strategy"], deployment);
    readDeadline(spec, deployment);
    deployment.paused = spec["paused"].boolean().value_or(false);
    return deployment;
}

StatefulSet readStatefulSet(const FieldReader& written, const Metadata& meta)
{
    // A type that is written without its `rollingUpdate` gets no partition.
    const Value& given = written.value().at({"spec", "updateStrategy"});
    const bool lacksPartition = !given["type"].text().empty() && !given["rollingUpdate"].isSet();
    StatefulSet set;
    const FieldReader spec = readCommonFields(
        written, meta, lacksPartition ? Value() : Value().with("partition", Value::number(0)), set);
    const FieldReader rolling = spec["updateStrategy"]["rollingUpdate"];
    set.strategy = readUpdateType(spec["updateStrategy"]);
    set.partition = readCount(rolling["partition"]);
    if (set.strategy == Strategy::OnDelete && rolling.isSet()) {
        rolling.error(fmt::format(
            R"(Invalid value: {{"Partition":{},"MaxUnavailable":null}}: only allowed for updateStrategy 'RollingUpdate')",
            set.partition.value_or(0)));
    }
    set.isParallel = readSupported(spec["podManagementPolicy"], {"OrderedReady", "Parallel"}) == 1;
    set.firstOrdinal = spec["ordinals"]["start"]
                           .integer(0, std::numeric_limits<int>::max() - limits::replicas)
                           .value_or(0);
    for (const FieldReader& claim : spec["volumeClaimTemplates"].items()) {
        expectValue(claim["metadata"]["name"]);
        expectValue(claim["spec"]["accessModes"], "at least 1 access mode is required");
        set.claimTemplates.push_back(claim.value());
    }
    const FieldReader retention = spec["persistentVolumeClaimRetentionPolicy"];
    set.deletesClaimsWhenScaled = readSupported(retention["whenScaled"], {"Retain", "Delete"}) == 1;
    set.deletesClaimsWhenDeleted =
        readSupported(retention["whenDeleted"], {"Retain", "Delete"}) == 1;
    return set;
}

DaemonSet readDaemonSet(const FieldReader& written, const Metadata& meta)
{
    static const Value defaults =
        Value().with("maxSurge", Value::number(0)).with("maxUnavailable", Value::number(1));
    DaemonSet set;
    const FieldReader strategy = readCommonFields(written, meta, defaults, set)["updateStrategy"];
    set.strategy = readUpdateType(strategy);
    if (set.strategy == Strategy::OnDelete) {
        return set;
    }
    const FieldReader rolling = strategy["rollingUpdate"];
    set.maxSurge = readCountOrPercentUpTo100(rolling["maxSurge"]).value_or(set.maxSurge);
    set.maxUnavailable =
        readCountOrPercentUpTo100(rolling["maxUnavailable"]).value_or(set.maxUnavailable);
    if (set.maxSurge.value != 0 && set.maxUnavailable.value != 0) {
        reportInvalid(rolling["maxSurge"], "may not be set when maxUnavailable is non-zero");
    } else if (set.maxSurge.value == 0 && set.maxUnavailable.value == 0) {
        rolling["maxUnavailable"].error("Required value: cannot be 0 when maxSurge is 0");
    }
    return set;
}

} // namespace rollscope::kubernetes
