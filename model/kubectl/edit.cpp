#include "model/api/field_rules.h"
#include "model/kubectl/api_server.h"
#include "model/kubectl/commands.h"
#include "model/kubectl/go_words.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubectl {
namespace {

EditOperands metadataEdits(const Invocation& call, std::string_view noun)
{
    EditOperands operands = editOperands(call);
    if (operands.edits.empty()) {
        throw Failure(fmt::format("error: at least one {} update is required", noun));
    }
    return operands;
}

/// "'app' already has a value (web)", for the first edit that needs `--overwrite` and lacks it.
std::optional<std::string> overwriteConflict(const Invocation& call, const Value& entries,
                                             const EditOperands& operands)
{
    for (const auto& [key, value] : operands.edits) {
        const Value& old = entries[key];
        if (value && old.isSet() && old.text() != *value && !call.arguments.isOn("overwrite")) {
            return fmt::format("'{}' already has a value ({})", key, old.text());
        }
    }
    return std::nullopt;
}

Value withMetadataEdits(Value tree, std::string_view field, const EditOperands& operands)
{
    for (const auto& [key, value] : operands.edits) {
        tree = tree.withAt({"metadata", field, key}, value ? commandText(*value) : Value());
    }
    return tree;
}

/// Nothing leaves the Pod its own grace period. Only `--force` may make it 0.
std::optional<Duration> deletionGrace(const Arguments& arguments)
{
    const std::int64_t given = arguments.number("grace-period").value_or(-1);
    const bool forces = arguments.isOn("force");
    if (arguments.isOn("now") || (given == 0 && !forces)) {
        return 1s;
    }
    if (given < 0) {
        return forces ? std::optional<Duration>(0s) : std::nullopt;
    }
    return std::chrono::seconds(std::min<std::int64_t>(given, std::numeric_limits<int>::max()));
}

} // namespace

void runScale(const Invocation& call)
{
    const auto replicas = call.arguments.number("replicas");
    const auto expected = call.arguments.number("current-replicas").value_or(-1);
    if (!replicas) {
        throw Failure("error: required flag(s) \"replicas\" not set");
    }
    if (*replicas < 0) {
        throw Failure("error: The --replicas=COUNT flag is required, and COUNT must be greater "
                      "than or equal to 0");
    }
    for (const Resource& resource : findResources(call, call.arguments.operands())) {
        const Value tree = editableTree(resource);
        if (resource.type != Type::Deployment) {
            throw Failure(
                "Error from server (NotFound): the server could not find the requested resource");
        }
        const int present = resource.as<DeploymentState>().object->replicas;
        if (expected != -1 && expected != present) {
            throw Failure(
                fmt::format("error: Expected replicas to be {}, was {}", expected, present));
        }
        const Value count = fromCommand(Value::number(static_cast<double>(*replicas)));
        if (update(call, resource, tree.withAt({"spec", "replicas"}, count)) != Update::Refused) {
            call.report(resource.reference(), "scaled");
        }
    }
}

void runAnnotate(const Invocation& call)
{
    const EditOperands operands = metadataEdits(call, "annotation");
    for (const Resource& resource : findResources(call, operands.resources)) {
        const Value tree = editableTree(resource);
        if (const auto conflict =
                overwriteConflict(call, tree.at({"metadata", "annotations"}), operands)) {
            throw Failure(
                "error: --overwrite is false but found the following declared annotation(s): " +
                *conflict);
        }
        if (update(call, resource, withMetadataEdits(tree, "annotations", operands)) !=
            Update::Refused) {
            call.report(resource.reference(), "annotated");
        }
    }
}

void runLabel(const Invocation& call)
{
    const EditOperands operands = metadataEdits(call, "label");
    for (const auto& [key, value] : operands.edits) {
        if (const auto broken = brokenNameRule(value.value_or(""), NameRule::LabelValue)) {
            throw Failure(fmt::format("error: invalid label value: \"{}={}\": {}", key, *value,
                                      serverWords(*broken, {})));
        }
    }
    for (const Resource& resource : findResources(call, operands.resources)) {
        const Value tree = editableTree(resource);
        const Value& labels = tree.at({"metadata", "labels"});
        if (const auto conflict = overwriteConflict(call, labels, operands)) {
            throw Failure(fmt::format("error: {}, and --overwrite is false", *conflict));
        }
        bool onlyRemoves = true;
        for (const auto& [key, value] : operands.edits) {
            onlyRemoves = onlyRemoves && !value;
            if (!value && !labels[key].isSet()) {
                call.print(fmt::format("label \"{}\" not found.", key));
            }
        }
        const Update outcome = update(call, resource, withMetadataEdits(tree, "labels", operands));
        if (outcome == Update::Changed) {
            call.report(resource.reference(), onlyRemoves ? "unlabeled" : "labeled");
        } else if (outcome == Update::Unchanged) {
            call.report(resource.reference(), "not labeled");
        }
    }
}

void runDelete(const Invocation& call)
{
    if (call.arguments.has("filename")) {
        throw notSimulated("deleting the objects of a file");
    }
    const std::optional<Duration> grace = deletionGrace(call.arguments);
    if (grace == 0s) {
        call.warn("Warning: Immediate deletion does not wait for confirmation that the running "
                  "resource has been terminated. The resource may continue to run on the cluster "
                  "indefinitely.");
    }
    for (const Resource& resource : findResources(call, call.arguments.operands())) {
        if (resource.type != Type::Pod) {
            throw notSimulated(fmt::format("deleting {}", namesOf(resource.type).plural));
        }
        call.write(DeletePod{resource.as<Pod>().id, grace});
        call.report(fmt::format("pod \"{}\"", resource.name),
                    fmt::format("{}deleted from {} namespace", grace == 0s ? "force " : "",
                                resource.namespaceName));
    }
}

} // namespace rollscope::kubectl
