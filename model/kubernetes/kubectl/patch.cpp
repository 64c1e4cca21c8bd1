#include "model/kubernetes/api/patch.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/base/yaml/parse.h"
#include "model/base/yaml/print.h"
#include "model/base/yaml/value.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/command_line.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/manifests.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

namespace rollscope::kubernetes::kubectl {

namespace {

using Pointer = std::vector<std::string>;

enum class PointerEdit { Add, Replace, Remove };

/// "/metadata/annotations/kubernetes.io~1change-cause". Empty if it is malformed.
Pointer parsePointer(const std::string& text)
{
    Pointer pointer = text.starts_with('/') ? splitAt(text.substr(1), '/') : Pointer();
    for (std::string& step : pointer) {
        for (auto at = step.find('~'); at != std::string::npos; at = step.find('~', at + 1)) {
            step.replace(at, 2, step[at + 1] == '1' ? "/" : "~");
        }
    }
    return pointer;
}

std::optional<std::size_t> indexBelow(const std::string& step, std::size_t end)
{
    std::size_t index = 0;
    const char* last = step.data() + step.size();
    const auto [stop, error] = std::from_chars(step.data(), last, index);
    return error == std::errc() && stop == last && index < end ? std::optional(index)
                                                               : std::nullopt;
}

Value valueAt(Value value, std::span<const std::string> pointer)
{
    for (const std::string& step : pointer) {
        const auto index = indexBelow(step, value.items().size());
        value = Value(index ? value.items()[*index] : value[step]);
    }
    return value;
}

std::optional<Value> editedAt(const Value& tree, std::span<const std::string> pointer,
                              PointerEdit edit, Value value)
{
    const std::string& step = pointer.front();
    if (pointer.size() > 1) {
        const auto child =
            editedAt(valueAt(tree, pointer.first(1)), pointer.subspan(1), edit, value);
        if (!child) {
            return std::nullopt;
        }
        edit = PointerEdit::Replace;
        value = *child;
    }
    if (tree.isMap()) {
        // The API server lets "replace" add a key.
        const bool isMissing = edit == PointerEdit::Remove && !tree[step].isSet();
        return isMissing ? std::nullopt : std::optional(tree.with(step, value));
    }
    std::vector<Value> items(tree.items().begin(), tree.items().end());
    const bool adds = edit == PointerEdit::Add;
    const auto index =
        adds && step == "-" ? items.size() : indexBelow(step, items.size() + (adds ? 1 : 0));
    if (!tree.isList() || !index) {
        return std::nullopt;
    }
    const auto position = items.begin() + static_cast<std::ptrdiff_t>(*index);
    switch (edit) {
    case PointerEdit::Add: items.insert(position, value); break;
    case PointerEdit::Replace: *position = value; break;
    case PointerEdit::Remove: items.erase(position); break;
    }
    return Value::list(std::move(items)).withPlace(tree.place(), tree.origin());
}

/// Copies can double a tree with each operation, so the result is held to the limits of a file.
bool isWithinLimits(const Value& value, int levelsLeft, int& valuesLeft)
{
    const auto fits = [&](const Value& child) {
        return isWithinLimits(child, levelsLeft - 1, valuesLeft);
    };
    return levelsLeft >= 0 && --valuesLeft >= 0 && std::ranges::all_of(value.items(), fits) &&
           std::ranges::all_of(value.members(), fits, &Member::value);
}

std::optional<Value> applyOperation(const Value& tree, const Value& operation)
{
    const std::string& name = operation["op"].text();
    const Pointer path = parsePointer(operation["path"].text());
    const Pointer from = parsePointer(operation["from"].text());
    const bool carries = name == "move" || name == "copy";
    const Value value = carries ? valueAt(tree, from) : operation["value"];
    if (path.empty() || path.size() > limits::depth || (carries && from.empty())) {
        return std::nullopt;
    }
    if (name == "remove") {
        return editedAt(tree, path, PointerEdit::Remove, {});
    }
    if (value.kind() == Value::Kind::Absent) {
        return std::nullopt;
    }
    if (name == "test") {
        return valueAt(tree, path) == value ? std::optional(tree) : std::nullopt;
    }
    if (name == "replace") {
        return editedAt(tree, path, PointerEdit::Replace, value);
    }
    const auto start = name == "move" ? editedAt(tree, from, PointerEdit::Remove, {}) : tree;
    return start && (carries || name == "add") ? editedAt(*start, path, PointerEdit::Add, value)
                                               : std::nullopt;
}

/// Applies a list of RFC 6902 operations. Returns nullopt if any of them fails.
std::optional<Value> applyJsonPatch(Value tree, const Value& operations)
{
    int valuesLeft = limits::aliasValues;
    for (const Value& operation : operations.items()) {
        const std::optional<Value> next = applyOperation(tree, operation);
        if (!next || !isWithinLimits(*next, limits::depth, valuesLeft)) {
            return std::nullopt;
        }
        tree = *next;
    }
    return tree;
}

/// Throws InputError.
Value parseSent(const std::string& text)
{
    Problems ignored;
    const std::vector<Value> documents =
        parseDocuments(std::make_shared<SourceText>(SourceText{"patch", text}), ignored);
    return documents.empty() ? Value() : fromCommand(documents.front());
}

Failure undecodablePatch(std::string_view type, std::string_view why)
{
    return Failure(fmt::format("Error from server (BadRequest): {}{}",
                               type == "strategic" ? "" : "error decoding patch: ", why));
}

/// kubectl sends what opens with a brace as it is, and reads anything else as YAML.
Value parsePatch(const std::string& text, std::string_view type)
{
    if (text.find('{') == text.find_first_not_of(" \t\r\n")) {
        if (const std::optional<std::string> error = goJsonError(text)) {
            throw undecodablePatch(type, *error);
        }
    }
    try {
        return parseSent(text);
    } catch (const InputError& error) {
        throw Failure(fmt::format("error: unable to parse {}: yaml: {}",
                                  canonicalJson(Value::string(text)),
                                  error.problems().front().message));
    }
}

Value patchedTree(const Value& tree, const Value& patch, std::string_view type)
{
    if (!patch.isSet()) {
        return tree;
    }
    if (type == "json" ? !patch.isList() : !patch.isMap()) {
        throw undecodablePatch(
            type,
            fmt::format("json: cannot unmarshal {} into Go value of type {}", goJsonKind(patch),
                        type == "json" ? "[]handlers.jsonPatchOp" : "map[string]interface {}"));
    }
    if (type != "json") {
        return (type == "merge" ? jsonMerge : strategicMerge)(tree, patch, Origin::Command);
    }
    // Try the tree as written first, to keep source locations. A path may need a defaulted field.
    for (const Value& start : {tree, storedTree(tree)}) {
        if (const std::optional<Value> patched = applyJsonPatch(start, patch)) {
            return *patched;
        }
    }
    throw Failure(
        "The request is invalid: the server rejected our request due to an error in our request");
}

/// Adds the last-applied annotation, except to Pods and workloads. Workload stores it.
Value withLastApplied(const Value& tree, const Value& applied)
{
    const std::string& kind = tree["kind"].text();
    return kindNamed(kind).isWorkload() || kind == "Pod"
               ? tree
               : tree.withAt({"metadata", "annotations", lastAppliedAnnotation},
                             stringFromCommand(canonicalJson(applied)));
}

Value withoutLastApplied(const Value& tree)
{
    return tree.at({"metadata", "annotations", lastAppliedAnnotation}).isSet()
               ? tree.withAt({"metadata", "annotations", lastAppliedAnnotation}, {})
               : tree;
}

/// The last applied configuration: absent if there is none, nullopt if the annotation is malformed.
std::optional<Value> lastAppliedTo(const Frame& frame, const Resource& resource, const Value& live)
{
    const bool isWorkload = resource.isWorkload();
    if (isWorkload && resource.as<Workload>().lastApplied.isSet()) {
        return withoutDefaults(resource.as<Workload>().lastApplied);
    }
    const Object object = isWorkload                    ? objectOf(resource.as<Workload>().object)
                          : resource.type == Type::Node ? Object(resource.as<NodeState>().object)
                                                        : resource.as<Object>();
    if (!isWorkload && live.at({"metadata", "annotations", lastAppliedAnnotation}).isSet()) {
        return lastAppliedOf(object);
    }
    const std::vector<Object>& written = frame.track().objects;
    const auto original = std::ranges::find_if(
        written, [&](const Object& each) { return isSameObject(each, object); });
    return original == written.end() ? Value() : lastAppliedOf(*original);
}

void createObject(const CommandCall& call, const Value& wanted)
{
    const std::optional<Object> object = admit(call, {}, withLastApplied(wanted, wanted));
    if (!object) {
        return;
    }
    // Only an object of a kind that is not simulated can already exist here.
    const Object* live = call.frame.objects.findSame(*object);
    const bool exists = live != nullptr;
    if (exists && (treeOf(*live) == wanted || treeOf(*live) == treeOf(*object))) {
        call.report(referenceTo(wanted), "unchanged");
        return;
    }
    if (const auto allowed = checkAdmission(call, exists ? treeOf(*live) : Value(), *object)) {
        call.write(PutObject{*allowed, wanted});
        call.report(referenceTo(treeOf(*object)), exists ? "configured" : "created");
    }
}

/// kubectl stores the last applied configuration with a namespace and an annotations map.
bool isSameAsApplied(const Value& last, const Value& wanted)
{
    const auto asNoted = [](const Value& tree) {
        const Value& annotations = tree.at({"metadata", "annotations"});
        return tree.withAt({"metadata", "namespace"}, Value::string(namespaceOf(tree)))
            .withAt({"metadata", "annotations"},
                    annotations.isSet() ? annotations : Value::map({}));
    };
    return asNoted(last) == asNoted(withoutDefaults(wanted));
}

void configureObject(const CommandCall& call, const Resource& resource, const Value& wanted)
{
    if (resource.type == Type::Pod) {
        throw notSimulated("changing pods directly");
    }
    const Value live = editableTree(resource);
    const std::optional<Value> last = lastAppliedTo(call.frame, resource, live);
    std::optional<WorkloadId> workload;
    if (resource.isWorkload()) {
        workload = call.output.result.command.workload.emplace(resource.as<Workload>().id);
    }
    if (!last) {
        const std::string reason =
            fmt::format("its {} annotation is an invalid JSON document", lastAppliedAnnotation);
        call.fail(fmt::format("error: error when creating patch for {}: {}", resource.reference(),
                              reason));
        call.recordRefusedWrite(wanted, reason, workload);
        return;
    }
    const bool lacksAnnotation =
        !last->isSet() && (isDump(live) || live["kind"].origin() == Origin::Command);
    if (lacksAnnotation) {
        call.warn(fmt::format(
            "Warning: resource {}/{} is missing the {} annotation which is required by kubectl "
            "apply. kubectl apply should only be used on resources created declaratively by either "
            "kubectl create --save-config or kubectl apply. The missing annotation will be patched "
            "automatically.",
            kindOf(resource.type).plural(), resource.name, lastAppliedAnnotation));
    }
    // kubectl always sends an annotation of its own, so it never removes the whole map.
    const Value& annotations = wanted.at({"metadata", "annotations"});
    const Value sent =
        annotations.isSet() ? wanted : wanted.withAt({"metadata", "annotations"}, Value::map({}));
    const std::optional<Object> object =
        admit(call, live, withLastApplied(threeWayMerge(live, *last, sent), wanted));
    if (!object || !checkAdmission(call, live, *object)) {
        return;
    }
    const bool isSame =
        storedTree(withoutLastApplied(treeOf(*object))) == storedTree(withoutLastApplied(live)) &&
        (last->isSet() ? isSameAsApplied(*last, wanted) : !lacksAnnotation);
    if (!isSame) {
        call.write(PutObject{*object, wanted});
    }
    call.report(resource.reference(), isSame ? "unchanged" : "configured");
}

void applyObject(const CommandCall& call, const Value& wanted)
{
    const std::optional<Resource> live = findLive(call.frame, wanted);
    if (!live) {
        createObject(call, wanted);
    } else if (live->type == Type::Pod &&
               live->as<Pod>().podTemplate->tree["spec"] == wanted["spec"]) {
        call.report(live->reference(), "unchanged");
    } else {
        configureObject(call, *live, wanted);
    }
}

} // namespace

void runPatch(const CommandCall& call)
{
    const std::string type = call.arguments.text("type", "strategic");
    if (call.arguments.text("patch").empty()) {
        throw Failure(
            "error: must specify --patch or --patch-file containing the contents of the patch");
    }
    if (type != "json" && type != "merge" && type != "strategic") {
        throw Failure(
            fmt::format("error: --type must be one of [json merge strategic], not \"{}\"", type));
    }
    const Value patch = parsePatch(call.arguments.text("patch"), type);
    for (const Resource& resource : findResources(call, call.arguments.operands())) {
        const UpdateResult outcome =
            update(call, resource, patchedTree(editableTree(resource), patch, type));
        if (outcome != UpdateResult::Refused) {
            call.report(resource.reference(),
                        outcome == UpdateResult::Changed ? "patched" : "patched (no change)");
        }
    }
}

void runApply(const CommandCall& call)
{
    if (!call.arguments.has("filename")) {
        throw Failure("error: must specify one of -f and -k");
    }
    for (const Value& manifest : manifestsOf(call)) {
        if (const std::optional<Value> wanted = inGivenNamespace(call, manifest)) {
            applyObject(call, *wanted);
        }
    }
}

} // namespace rollscope::kubernetes::kubectl
