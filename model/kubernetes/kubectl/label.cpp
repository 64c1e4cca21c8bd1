#include "model/kubernetes/api/field_rules.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/go_words.h"

#include <fmt/format.h>

namespace rollscope::kubernetes::kubectl {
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

} // namespace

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

} // namespace rollscope::kubernetes::kubectl
