#include "model/kubernetes/kubectl/api_server.h"

#include "model/base/text.h"
#include "model/base/yaml/field_reader.h"
#include "model/base/yaml/print.h"
#include "model/kubernetes/api/field_rules.h"
#include "model/kubernetes/api/namespaces.h"
#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/api/spellings.h"
#include "model/kubernetes/api/template_defaults.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/kubectl/admission.h"
#include "model/kubernetes/kubectl/go_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace rollscope::kubernetes::kubectl {
namespace {

Value withoutIfBlank(const Value& map, std::string_view key)
{
    const Value& value = map[key];
    const bool isBlank = value.members().empty() && value.items().empty() && !value.asBool() &&
                         value.asNumber() == 0 && !value.isString();
    return isBlank && map.isMap() ? map.with(key, {}) : map;
}

void checkIdentity(const Value& before, const Value& after)
{
    for (const char* key : {"name", "namespace"}) {
        const auto nameIn = [&](const Value& tree) {
            return tree["metadata"][key].isSet() ? tree["metadata"][key].text() : "default";
        };
        if (nameIn(before) != nameIn(after)) {
            throw Failure(fmt::format("Error from server (BadRequest): the {0} of the object ({1}) "
                                      "does not match the {0} on the URL ({2})",
                                      key, nameIn(after), nameIn(before)));
        }
    }
    if (before["kind"] != after["kind"] ||
        (after["apiVersion"].text().find('.') != before["apiVersion"].text().find('.'))) {
        throw Failure("Error from server (BadRequest): the kind of an object cannot be changed");
    }
}

void checkImmutables(const Value& before, const Value& after, Problems& problems)
{
    const std::string& kind = before["kind"].text();
    const auto selectorOf = [](const Value& tree) {
        return withoutIfBlank(withoutIfBlank(tree.at({"spec", "selector"}), "matchLabels"),
                              "matchExpressions");
    };
    if (kind == "Deployment" && selectorOf(after).isSet() &&
        selectorOf(before) != selectorOf(after)) {
        problems.error({}, fmt::format("spec.selector: Invalid value: {}: field is immutable",
                                       canonicalJson(selectorOf(after))));
    }
    if (kind == "ConfigMap" && before["immutable"].asBool() && before["data"] != after["data"]) {
        problems.error({}, "data: Forbidden: field is immutable when `immutable` is set");
    }
    if (kind == "PersistentVolumeClaim" &&
        before.at({"spec", "accessModes"}) != after.at({"spec", "accessModes"})) {
        problems.error({}, "spec: Forbidden: spec is immutable after creation except "
                           "resources.requests and volumeAttributesClassName for bound claims");
    }
}

/// Whether an update changes a Deployment's template or selector.
bool isRelease(const Value& before, const Value& after)
{
    const auto templateOf = [](const Value& tree) {
        return storedTemplate(tree.at({"spec", "template"}));
    };
    return before["kind"].text() == "Deployment" &&
           (templateOf(before) != templateOf(after) ||
            before.at({"spec", "selector"}) != after.at({"spec", "selector"}));
}

std::string refusalText(const Value& tree, const std::vector<Problem>& errors,
                        RefusalWording wording)
{
    std::vector<std::string> causes;
    std::ranges::transform(errors, std::back_inserter(causes),
                           [&](const Problem& error) { return serverWords(error.message, tree); });
    const std::string& kind = tree["kind"].text();
    const std::string& name = tree.at({"metadata", "name"}).text();
    const bool isOne = causes.size() == 1;
    if (wording.prefix.empty()) {
        return fmt::format("The {} \"{}\" is invalid: {}{}", kind, name, isOne ? "" : "\n* ",
                           fmt::join(causes, "\n* "));
    }
    return fmt::format("error: {} {}.apps \"{}\" is invalid: {}{}{}", wording.prefix, kind, name,
                       isOne ? "" : "[", fmt::join(causes, ", "), isOne ? "" : "]");
}

/// Prints the warnings that are new with this change. Returns the paths of new unknown fields.
std::set<std::string> warnOfNewFaults(const Invocation& call, const Value& before,
                                      const std::vector<Problem>& warnings)
{
    Problems earlier;
    if (!warnings.empty() && before.isSet()) {
        readObject(before, earlier);
    }
    std::set<std::string> unknown;
    for (const Problem& warning : warnings) {
        const std::string& message = warning.message;
        if (std::ranges::count(earlier.warnings, message, &Problem::message) > 0) {
            continue;
        }
        const std::size_t pathEnd = message.find(": unknown field");
        if (pathEnd == message.npos) {
            call.warn("Warning: " + message);
        } else {
            call.warn(fmt::format("Warning: unknown field \"{}\"", message.substr(0, pathEnd)));
            unknown.insert(message.substr(0, pathEnd));
        }
    }
    return unknown;
}

/// Whether an unknown field is kept. One deep in a Pod template is, because saved scenarios rely on
/// it to start a rollout.
bool staysInTemplate(std::string_view path)
{
    static const std::set<std::string_view> dropsFrom{
        "template",       "metadata",        "spec",          "containers",
        "initContainers", "startupProbe",    "livenessProbe", "readinessProbe",
        "resources",      "lifecycle",       "affinity",      "nodeAffinity",
        "podAffinity",    "podAntiAffinity", "labelSelector", "namespaceSelector"};
    std::string_view map = path.substr(0, path.rfind('.'));
    map.remove_prefix(map.rfind('.') + 1);
    return path.starts_with("spec.template.") && !dropsFrom.contains(map.substr(0, map.find('[')));
}

/// Paths are spelt as in a warning: "spec.template.spec.containers[0].colour".
Value withoutFields(const Value& tree, const std::string& path, const std::set<std::string>& fields)
{
    if (tree.isList()) {
        std::vector<Value> items;
        items.reserve(tree.items().size());
        for (const Value& item : tree.items()) {
            items.push_back(withoutFields(item, fmt::format("{}[{}]", path, items.size()), fields));
        }
        return Value::list(std::move(items)).placed(tree.place(), tree.origin());
    }
    std::vector<Member> members;
    for (const auto& [key, value, keyPlace] : tree.members()) {
        if (const std::string own = (path.empty() ? "" : path + '.') + excerpt(key);
            !fields.contains(own)) {
            members.push_back({key, withoutFields(value, own, fields), keyPlace});
        }
    }
    return tree.isMap() ? Value::map(std::move(members)).placed(tree.place(), tree.origin()) : tree;
}

} // namespace

Value fromCommand(const Value& value)
{
    std::vector<Value> items;
    std::ranges::transform(value.items(), std::back_inserter(items), fromCommand);
    std::vector<Member> members;
    for (const Member& member : value.members()) {
        members.push_back({member.key, fromCommand(member.value), {}});
    }
    const Value rebuilt = value.isList()  ? Value::list(std::move(items))
                          : value.isMap() ? Value::map(std::move(members))
                                          : value;
    return rebuilt.placed({}, Origin::Command);
}

Value commandText(std::string text)
{
    return fromCommand(Value::string(std::move(text)));
}

Value commandMap(const Labels& entries)
{
    return fromCommand(mapOfLabels(entries));
}

Value taintsTree(const std::vector<Taint>& taints)
{
    std::vector<Value> items;
    for (const Taint& taint : taints) {
        const Value item =
            commandMap({{"key", taint.key}, {"effect", std::string(effectName(taint.effect))}});
        items.push_back(taint.value.empty() ? item : item.with("value", commandText(taint.value)));
    }
    return items.empty() ? Value() : Value::list(std::move(items)).placed({}, Origin::Command);
}

Value editableTree(const Resource& resource)
{
    switch (resource.type) {
    case Type::Deployment: return resource.as<DeploymentState>().object->tree;
    case Type::Node: {
        // Use the node's current taints, which include those added when it became unreachable.
        const Node& node = *resource.as<NodeState>().object;
        return node.tree.withAt({"spec", "taints"}, taintsTree(node.taints));
    }
    case Type::Pod:
    case Type::ReplicaSet:
    case Type::Endpoints:
        throw notSimulated(fmt::format("changing {} directly", namesOf(resource.type).plural));
    default: return treeOf(resource.as<Object>());
    }
}

Value storedTree(const Value& tree)
{
    Value meta = withoutIfBlank(withoutIfBlank(tree["metadata"], "labels"), "annotations");
    Value spec = tree["spec"];
    if (tree["kind"].text() == "Node") {
        spec = withoutIfBlank(withoutIfBlank(spec, "taints"), "unschedulable");
    } else {
        meta = withDefault(meta, "namespace", Value::string("default"));
    }
    if (tree["kind"].text() == "Deployment") {
        spec = withoutIfBlank(withoutIfBlank(spec, "paused"), "minReadySeconds");
        spec = withDefault(spec, "replicas", Value::number(1));
        spec = withDefault(spec, "revisionHistoryLimit", Value::number(10));
        spec = withDefault(spec, "progressDeadlineSeconds", Value::number(600));
        spec = spec.with("template", storedTemplate(spec["template"]));
    }
    return withoutIfBlank(tree.with("metadata", meta).with("spec", spec), "spec");
}

std::optional<Object> admit(const Invocation& call, const Value& before, Value after,
                            RefusalWording wording)
{
    if (call.arguments.isOn("record")) {
        after = after.withAt({"metadata", "annotations", changeCauseAnnotation},
                             commandText(call.transcript.result.command.line));
    }
    Problems problems;
    std::optional<Object> object = readObject(after, problems);
    if (before.isSet()) {
        checkIdentity(before, after);
        checkImmutables(before, object ? treeOf(*object) : after, problems);
    }
    if (!problems.errors.empty()) {
        call.fail(refusalText(after, problems.errors, wording));
        if (isRelease(before, after)) {
            const std::string& name = before.at({"metadata", "name"}).text();
            call.noteRefusedRelease(call.frame.findDeployment(name, namespaceOf(before))->id);
        }
        return std::nullopt;
    }
    // The API server drops unknown fields, so they do not start a rollout.
    std::set<std::string> unknown = warnOfNewFaults(call, before, problems.warnings);
    std::erase_if(unknown, staysInTemplate);
    return unknown.empty() ? object : readObject(withoutFields(after, "", unknown), problems);
}

Update update(const Invocation& call, const Resource& resource, const Value& after,
              RefusalWording wording)
{
    const Value before = editableTree(resource);
    const std::optional<Object> object = admit(call, before, after, wording);
    if (!object || !withinLimits(call, before, *object)) {
        return Update::Refused;
    }
    if (storedTree(treeOf(*object)) == storedTree(before)) {
        return Update::Unchanged;
    }
    call.write(PutObject{*object, {}});
    return Update::Changed;
}

} // namespace rollscope::kubernetes::kubectl
