#include "model/kubernetes/api/field_rules.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/command_line.h"
#include "model/kubernetes/kubectl/commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>

namespace rollscope::kubernetes::kubectl {

namespace {

/// "*" and "web-*" match many containers.
bool namesContainer(std::string_view pattern, std::string_view name)
{
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) {
        return pattern == name;
    }
    return name.starts_with(pattern.substr(0, star)) &&
           name.substr(star).ends_with(pattern.substr(pattern.rfind('*') + 1));
}

/// Rewrites each container that the pattern names, and says whether there was one.
bool editContainers(Value& workload, std::string_view pattern,
                    const std::function<Value(const Value&)>& edit)
{
    bool found = false;
    for (const char* key : {"initContainers", "containers"}) {
        const Value list = workload.at({"spec", "template", "spec", key});
        std::vector<Value> containers;
        for (const Value& container : list.items()) {
            const bool isNamed = namesContainer(pattern, container["name"].text());
            containers.push_back(isNamed ? edit(container) : container);
            found = found || isNamed;
        }
        if (list.isList()) {
            workload = workload.withAt(
                {"spec", "template", "spec", key},
                Value::list(std::move(containers)).withPlace(list.place(), list.origin()));
        }
    }
    return found;
}

Value treeWithTemplate(const Resource& resource)
{
    if (resource.type == Type::Pod) {
        throw notSimulated("changing pods directly");
    }
    Value tree = editableTree(resource);
    if (!resource.isWorkload()) {
        const ApiKind& names = kindOf(resource.type);
        throw Failure(fmt::format(
            "error: {}/{} the object is not a pod or does not have a pod template: *v1.{}",
            names.plural(), resource.name, names.name));
    }
    return tree;
}

/// The entry of `env` to put under each name; an absent one removes it.
using EnvEdits = std::vector<std::pair<std::string, Value>>;

void addKeysOfConfigMap(const CommandCall& call, EnvEdits& edits)
{
    for (const Resource& source : findResources(call, std::vector{call.arguments.text("from")})) {
        if (source.type != Type::ConfigMap) {
            throw Failure("error: unsupported resource specified in --from");
        }
        for (const auto& [key, value] : source.object<ConfigMap>().data) {
            std::string name;
            std::ranges::transform(key, std::back_inserter(name), [](unsigned char c) {
                return std::isalnum(c) != 0 ? std::toupper(c) : '_';
            });
            const Value from = mapFromCommand({{"name", std::string(source.name)}, {"key", key}});
            edits.emplace_back(name, Value().withAt({"valueFrom", "configMapKeyRef"}, from));
        }
    }
}

EnvEdits envEdits(const CommandCall& call, const EditOperands& operands)
{
    EnvEdits edits;
    for (const std::string& flag : call.arguments.every("env")) {
        const std::size_t equals = flag.find('=');
        if (equals == std::string::npos) {
            throw Failure(fmt::format(
                "error: environment variables must be of the form key=value, not \"{}\"", flag));
        }
        edits.emplace_back(flag.substr(0, equals),
                           mapFromCommand({{"value", flag.substr(equals + 1)}}));
    }
    for (const auto& [name, value] : operands.edits) {
        edits.emplace_back(name, value ? mapFromCommand({{"value", *value}}) : Value());
    }
    if (call.arguments.has("from")) {
        addKeysOfConfigMap(call, edits);
    }
    for (auto& [name, entry] : edits) {
        if (entry.isSet()) {
            name.insert(0, call.arguments.text("prefix"));
            entry = fromCommand(entry.with("name", Value::string(name)));
        }
    }
    return edits;
}

/// Mirrors updateEnv: a variable keeps its position, and a new one goes last.
Value withEnv(const Value& container, const EnvEdits& edits, bool overwrites)
{
    std::vector<Value> env(container["env"].items().begin(), container["env"].items().end());
    for (const auto& edit : edits) {
        const auto isEdited = [&](const Value& each) { return each["name"].text() == edit.first; };
        const auto old = std::ranges::find_if(env, isEdited);
        if (!edit.second.isSet()) {
            std::erase_if(env, isEdited);
        } else if (old == env.end()) {
            env.push_back(edit.second);
        } else if (overwrites || *old == edit.second) {
            std::ranges::replace_if(env, isEdited, edit.second);
        } else {
            throw Failure(fmt::format("error: '{}' already has a value ({}), and --overwrite is "
                                      "false",
                                      edit.first, (*old)["value"].text()));
        }
    }
    return container.with("env", env.empty() ? Value() : Value::list(std::move(env)));
}

void listEnv(const CommandCall& call, const Resource& resource, const Value& container)
{
    call.print(fmt::format("# {} {}, container {}", resource.kind().name, resource.name,
                           container["name"].text()));
    for (const Value& variable : container["env"].items()) {
        const std::string& name = variable["name"].text();
        const Value& from = variable["valueFrom"];
        const bool isSecret = from["secretKeyRef"].isSet();
        if (const Value& source = from[isSecret ? "secretKeyRef" : "configMapKeyRef"];
            source.isSet()) {
            call.print(fmt::format("# {} from {} {}, key {}", name,
                                   isSecret ? "secret" : "configmap", source["name"].text(),
                                   source["key"].text()));
        } else if (from.isSet()) {
            call.print(fmt::format("# {} from field path {}", name,
                                   from.at({"fieldRef", "fieldPath"}).text()));
        } else {
            call.print(fmt::format("{}={}", name, variable["value"].text()));
        }
    }
}

/// Reads "cpu=500m,memory=1Gi".
Labels quantitiesIn(const std::string& list)
{
    Labels quantities;
    for (const std::string& item : splitAt(list, ',')) {
        const std::vector<std::string> parts = splitAt(item, '=');
        if (parts.size() != 2) {
            throw Failure(fmt::format(
                "error: Invalid argument syntax {}, expected <resource>=<value>", item));
        }
        if (!parseQuantity(parts[0], parts[1]) && !parts[1].starts_with('-')) {
            throw Failure("error: quantities must match the regular expression "
                          "'^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'");
        }
        quantities[parts[0]] = parts[1];
    }
    return quantities;
}

Value withQuantities(Value container, std::string_view key, const Labels& quantities)
{
    for (const auto& [name, quantity] : quantities) {
        container = container.withAt({"resources", key, name}, stringFromCommand(quantity));
    }
    return container;
}

EditOperands metadataEdits(const CommandCall& call, std::string_view noun)
{
    EditOperands operands = editOperands(call);
    if (operands.edits.empty()) {
        throw Failure(fmt::format("error: at least one {} update is required", noun));
    }
    return operands;
}

/// "'app' already has a value (web)", for the first edit that needs `--overwrite` and lacks it.
std::optional<std::string> overwriteConflict(const CommandCall& call, const Value& entries,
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
        tree = tree.withAt({"metadata", field, key}, value ? stringFromCommand(*value) : Value());
    }
    return tree;
}

} // namespace

void runSetImage(const CommandCall& call)
{
    const EditOperands operands = editOperands(call);
    if (operands.edits.empty()) {
        throw Failure("error: at least one image update is required");
    }
    for (const Resource& resource : findResources(call, operands.resources)) {
        Value tree = treeWithTemplate(resource);
        for (const auto& [name, image] : operands.edits) {
            const Value reference = stringFromCommand(image.value_or(""));
            if (!editContainers(tree, name,
                                [&](const Value& each) { return each.with("image", reference); })) {
                call.fail(fmt::format("error: unable to find container named \"{}\"", name));
            }
        }
        if (update(call, resource, tree, {"failed to patch image update to pod template:"}) ==
            UpdateResult::Changed) {
            call.report(resource.reference(), "image updated");
        }
    }
}

void runSetEnv(const CommandCall& call)
{
    const EditOperands operands = editOperands(call);
    const EnvEdits edits = envEdits(call, operands);
    const std::string pattern = call.arguments.text("containers", "*");
    const bool overwrites = !call.arguments.has("overwrite") || call.arguments.isOn("overwrite");
    const bool lists = call.arguments.isOn("list");
    for (const Resource& resource : findResources(call, operands.resources)) {
        Value tree = treeWithTemplate(resource);
        const bool found = editContainers(tree, pattern, [&](const Value& container) {
            Value edited = withEnv(container, edits, overwrites);
            if (lists) {
                listEnv(call, resource, edited);
            }
            return edited;
        });
        if (!found) {
            call.warn(fmt::format("Warning: {}/{} does not have any containers matching \"{}\"",
                                  resource.kind().name, resource.name, pattern));
        } else if (!lists &&
                   update(call, resource, tree, {"failed to patch env update to pod template:"}) ==
                       UpdateResult::Changed) {
            call.report(resource.reference(), "env updated");
        }
    }
}

void runSetResources(const CommandCall& call)
{
    const Labels requests = quantitiesIn(call.arguments.text("requests"));
    const Labels limits = quantitiesIn(call.arguments.text("limits"));
    if (requests.empty() && limits.empty()) {
        throw Failure("error: you must specify an update to requests or limits (in the form of "
                      "--requests/--limits)");
    }
    const std::string pattern = call.arguments.text("containers", "*");
    for (const Resource& resource : findResources(call, call.arguments.operands())) {
        Value tree = treeWithTemplate(resource);
        const bool found = editContainers(tree, pattern, [&](const Value& container) {
            return withQuantities(withQuantities(container, "limits", limits), "requests",
                                  requests);
        });
        if (!found) {
            call.fail("error: unable to find container named " + pattern);
        } else if (update(call, resource, tree,
                          {"failed to patch resources update to pod template"}) ==
                   UpdateResult::Changed) {
            call.report(resource.reference(), "resource requirements updated");
        }
    }
}

void runSetSelector(const CommandCall& call)
{
    const std::span<const std::string> operands = call.arguments.operands();
    if (operands.size() < 2) {
        throw Failure("error: one selector is required");
    }
    Labels labels;
    for (const Requirement& requirement : parseSelector(operands.back()).requirements) {
        if (requirement.op != Requirement::Operator::In || requirement.values.size() != 1) {
            throw Failure("error: match expressions are not supported on this object");
        }
        labels[requirement.key] = requirement.values.front();
    }
    for (const Resource& resource : findResources(call, operands.first(operands.size() - 1))) {
        if (resource.type != Type::Service) {
            throw Failure("error: setting a selector is only supported for Services");
        }
        const Value tree =
            editableTree(resource).withAt({"spec", "selector"}, mapFromCommand(labels));
        if (update(call, resource, tree) != UpdateResult::Refused) {
            call.report(resource.reference(), "selector updated");
        }
    }
}

void runAnnotate(const CommandCall& call)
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
            UpdateResult::Refused) {
            call.report(resource.reference(), "annotated");
        }
    }
}

void runLabel(const CommandCall& call)
{
    const EditOperands operands = metadataEdits(call, "label");
    for (const auto& [key, value] : operands.edits) {
        if (const auto broken = nameError(value.value_or(""), NameRule::LabelValue)) {
            throw Failure(fmt::format("error: invalid label value: \"{}={}\": {}", key, *value,
                                      apiServerMessage(*broken, {})));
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
        const UpdateResult outcome =
            update(call, resource, withMetadataEdits(tree, "labels", operands));
        if (outcome == UpdateResult::Changed) {
            call.report(resource.reference(), onlyRemoves ? "unlabeled" : "labeled");
        } else if (outcome == UpdateResult::Unchanged) {
            call.report(resource.reference(), "not labeled");
        }
    }
}

} // namespace rollscope::kubernetes::kubectl
