#include "model/kubernetes/kubectl/api_server.h"

#include "model/base/text.h"
#include "model/base/yaml/print.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/api/priority.h"
#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/api/validation.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/kubectl/pod_labels.h"
#include "model/kubernetes/kubectl/served_tree.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cctype>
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

/// What identifies each claim template, whatever defaults a dump has added to it.
std::vector<Value> storedClaimTemplates(const Value& spec)
{
    std::vector<Value> claims;
    for (const Value& claim : spec["volumeClaimTemplates"].items()) {
        claims.push_back(withDefault(claim["spec"], "volumeMode", Value::string("Filesystem"))
                             .with("name", claim.at({"metadata", "name"}))
                             .with("labels", claim.at({"metadata", "labels"})));
    }
    return claims;
}

void checkImmutables(const Value& before, const Value& after, Problems& problems)
{
    const std::string& kind = before["kind"].text();
    const auto selectorOf = [](const Value& tree) {
        return withoutIfBlank(withoutIfBlank(tree.at({"spec", "selector"}), "matchLabels"),
                              "matchExpressions");
    };
    const auto fixedPart = [](const Value& tree) {
        const Value spec = storedTree(tree)["spec"];
        return std::tuple(spec["selector"], spec["serviceName"], spec["podManagementPolicy"],
                          storedClaimTemplates(spec));
    };
    if (kind == "StatefulSet") {
        if (fixedPart(before) != fixedPart(after)) {
            problems.error(
                {}, "spec: Forbidden: updates to statefulset spec for fields other than "
                    "'replicas', 'ordinals', 'template', 'updateStrategy', 'revisionHistoryLimit', "
                    "'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden");
        }
    } else if (kindNamed(kind).isWorkload() && selectorOf(after).isSet() &&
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

/// Whether an update changes a workload's template or selector.
bool isRelease(const Value& before, const Value& after)
{
    const auto templateOf = [](const Value& tree) {
        return storedTemplate(tree.at({"spec", "template"}));
    };
    return kindNamed(before["kind"].text()).isWorkload() &&
           (templateOf(before) != templateOf(after) ||
            before.at({"spec", "selector"}) != after.at({"spec", "selector"}));
}

std::string refusalText(const Value& tree, const std::vector<std::string>& causes,
                        ErrorFormat wording)
{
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
        return Value::list(std::move(items)).withPlace(tree.place(), tree.origin());
    }
    std::vector<Member> members;
    for (const auto& [key, value, keyPlace] : tree.members()) {
        if (const std::string own = (path.empty() ? "" : path + '.') + excerpt(key);
            !fields.contains(own)) {
            members.push_back({key, withoutFields(value, own, fields), keyPlace});
        }
    }
    return tree.isMap() ? Value::map(std::move(members)).withPlace(tree.place(), tree.origin())
                        : tree;
}

/// Prints the warnings that are new with this change. Returns the paths of new unknown fields.
std::set<std::string> printNewWarnings(const CommandCall& call, const Value& before,
                                       const Value& after)
{
    const std::vector<std::string> paths = unknownFields(after);
    std::set<std::string> unknown(paths.begin(), paths.end());
    Problems others;
    readObject(withoutFields(after, "", unknown), others);
    Problems earlier;
    if (before.isSet()) {
        readObject(before, earlier);
        for (const std::string& path : unknownFields(before)) {
            unknown.erase(path);
        }
    }
    for (const std::string& path : unknown) {
        call.warn(fmt::format("Warning: unknown field \"{}\"", path));
    }
    for (const Problem& warning : others.warnings) {
        if (std::ranges::count(earlier.warnings, warning.message, &Problem::message) == 0) {
            call.warn("Warning: " + warning.message);
        }
    }
    return unknown;
}

bool limitsOthers(const Object& object)
{
    return kindOf(object) == "ResourceQuota" || kindOf(object) == "LimitRange" ||
           kindOf(object) == "PriorityClass";
}

void addWritten(Frame& frame, const Object& object)
{
    if (const auto workload = workloadIn(object)) {
        if (frame.findWorkload(*workload) == nullptr) {
            frame.addWorkload(workload);
        }
        return;
    }
    frame.objects.put(object);
    if (const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&object)) {
        ++frame.chargedPods[(*pod)->podTemplate.get()];
    }
}

/// A partial frame for admission checks, including the objects that this command has already
/// written. Returns nullopt if there is no quota, LimitRange or PriorityClass.
std::optional<Frame> frameForAdmission(const CommandCall& call)
{
    std::vector<Object> written;
    for (const ApiWrite& write : call.output.result.writes) {
        if (const auto* put = std::get_if<PutObject>(&write)) {
            written.push_back(put->object);
        }
    }
    if (call.frame.objects.ofKind<ResourceQuota>().empty() &&
        call.frame.objects.ofKind<LimitRange>().empty() &&
        call.frame.objects.ofKind<PriorityClass>().empty() &&
        std::ranges::none_of(written, limitsOthers)) {
        return std::nullopt;
    }
    Frame frame;
    frame.workloads = call.frame.workloads;
    frame.chargedPods = call.frame.chargedPods;
    frame.objects = call.frame.objects;
    for (const Object& object : written) {
        addWritten(frame, object);
    }
    return frame;
}

std::optional<CreationRefusal> refusalOfObject(const Frame& frame, const Value& before,
                                               const Object& sent, const Object& filled)
{
    using PodPointer = std::shared_ptr<const BarePod>;
    if (const auto* pod = std::get_if<PodPointer>(&filled)) {
        const PodTemplate& written = *std::get<PodPointer>(sent)->podTemplate;
        const auto refusal = checkLimitRanges(frame, written, *(*pod)->podTemplate);
        return refusal ? refusal : checkQuotas(frame, *(*pod)->podTemplate);
    }
    if (const auto* claim = std::get_if<std::shared_ptr<const VolumeClaim>>(&sent)) {
        if (auto refusal = checkLimitRanges(frame, **claim)) {
            return refusal;
        }
    }
    return checkQuotas(frame, before, treeOf(sent));
}

/// The examples and regular expression that the API server appends to an invalid-name error. Errors
/// about files omit them.
std::string examplesFor(std::string_view problem)
{
    struct NameExamples {
        std::string_view rule, examples, pattern;
    };
    static constexpr auto all = std::to_array<NameExamples>({
        {"a valid label must", "'MyValue',  or 'my_value',  or '12345'",
         "(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?"},
        {"name part must consist", "'MyName',  or 'my.name',  or '123-abc'",
         "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]"},
        {"RFC 1123 subdomain must", "'example.com'",
         R"([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)"},
        {"RFC 1123 label must", "'my-name',  or '123-abc'", "[a-z0-9]([-a-z0-9]*[a-z0-9])?"},
    });
    for (const auto& [rule, examples, pattern] : all) {
        if (problem.find(rule) != problem.npos) {
            return fmt::format(" (e.g. {}, regex used for validation is '{}')", examples, pattern);
        }
    }
    return {};
}

/// The server quotes the whole strategy, under the names of its Go fields.
std::string unknownStrategy(const Value& strategy)
{
    const Value& rolling = strategy["rollingUpdate"];
    const auto bound = [&](std::string_view key) {
        return rolling[key].isSet() ? canonicalJson(rolling[key]) : "0";
    };
    return fmt::format(R"(spec.strategy: Unsupported value: {{"Type":{},"RollingUpdate":{}}}: )"
                       R"(supported values: "Recreate", "RollingUpdate")",
                       canonicalJson(strategy["type"]),
                       rolling.isSet() ? fmt::format(R"({{"MaxUnavailable":{},"MaxSurge":{}}})",
                                                     bound("maxUnavailable"), bound("maxSurge"))
                                       : "null");
}

Value editablePod(const Resource& resource)
{
    const auto& pod = resource.as<Pod>();
    const Value meta =
        mapFromCommand({{"name", pod.name}, {"namespace", std::string(resource.namespaceName)}})
            .with("labels", mapFromCommand(*resource.labels))
            .with("annotations", mapFromCommand(pod.annotations()));
    return mapFromCommand({{"apiVersion", "v1"}, {"kind", "Pod"}})
        .with("metadata", meta)
        .with("spec", specOf(pod));
}

/// Of a Pod, only the annotations and labels can be changed, and scheduling gates removed.
UpdateResult updatePod(const CommandCall& call, const Pod& pod, const Value& before,
                       const Value& after)
{
    const auto fixedPart = [](const Value& tree) {
        return storedTree(tree.withAt({"metadata", "annotations"}, {})
                              .withAt({"metadata", "labels"}, {})
                              .withAt({"spec", "schedulingGates"}, {}));
    };
    if (fixedPart(before) != fixedPart(after)) {
        throw notSimulated("changing pods directly");
    }
    if (const Value& cost = after.at({"metadata", "annotations", deletionCostAnnotation});
        cost.isString() && !deletionCostIn({{deletionCostAnnotation, cost.text()}})) {
        call.fail(refusalText(
            after,
            {fmt::format(
                R"(metadata.annotations[{}]: Invalid value: "{}": must be a 32bit integer)",
                deletionCostAnnotation, cost.text())},
            {}));
        return UpdateResult::Refused;
    }
    const std::optional<Object> object = admit(call, before, after);
    if (!object) {
        return UpdateResult::Refused;
    }
    const PodTemplate& changed = *std::get<std::shared_ptr<const BarePod>>(*object)->podTemplate;
    const std::vector<std::string>& gates = changed.placement.gates;
    std::vector<std::string> causes;
    for (std::size_t index = 0; index < gates.size(); ++index) {
        if (std::ranges::count(pod.schedulingGates(), gates[index]) == 0) {
            causes.push_back(fmt::format("spec.schedulingGates[{}].name: Forbidden: only deletion "
                                         "is allowed, but found new scheduling gate '{}'",
                                         index, gates[index]));
        }
    }
    if (!causes.empty()) {
        call.fail(refusalText(after, causes, {}));
        return UpdateResult::Refused;
    }
    refuseEditOfSelectedLabels(call.frame, pod, changed.labels);
    if (changed.labels == labelsOf(pod) && changed.annotations == pod.annotations() &&
        gates == pod.schedulingGates()) {
        return UpdateResult::Unchanged;
    }
    call.write(
        EditPod{pod.id, std::make_shared<const PodEdit>(PodEdit{
                            changed.annotations, changed.deletionCost, gates, changed.labels})});
    return UpdateResult::Changed;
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
    return rebuilt.withPlace({}, Origin::Command);
}

Value stringFromCommand(std::string text)
{
    return fromCommand(Value::string(std::move(text)));
}

Value mapFromCommand(const Labels& entries)
{
    return fromCommand(mapOfLabels(entries));
}

Value taintsTree(const std::vector<Taint>& taints)
{
    std::vector<Value> items;
    for (const Taint& taint : taints) {
        const Value item =
            mapFromCommand({{"key", taint.key}, {"effect", std::string(effectName(taint.effect))}});
        items.push_back(taint.value.empty() ? item
                                            : item.with("value", stringFromCommand(taint.value)));
    }
    return items.empty() ? Value() : Value::list(std::move(items)).withPlace({}, Origin::Command);
}

Value editableTree(const Resource& resource)
{
    switch (resource.type) {
    case Type::Deployment:
    case Type::StatefulSet:
    case Type::DaemonSet: return resource.as<Workload>().object->tree;
    case Type::Node: {
        // Use the node's current taints, which include those added when it became unreachable.
        const Node& node = *resource.as<NodeState>().object;
        return node.tree.withAt({"spec", "taints"}, taintsTree(node.taints));
    }
    case Type::Pod: return editablePod(resource);
    case Type::ReplicaSet:
    case Type::ControllerRevision:
    case Type::Endpoints:
    case Type::EndpointSlice:
    case Type::Namespace:
        throw notSimulated(fmt::format("changing {} directly", kindOf(resource.type).plural()));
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
    if (const ApiKind& kind = kindNamed(tree["kind"].text()); kind.isWorkload()) {
        spec = withoutIfBlank(withoutIfBlank(spec, "paused"), "minReadySeconds");
        spec = withDefault(spec, "replicas",
                           kind.type == Type::DaemonSet ? Value() : Value::number(1));
        spec = withDefault(spec, "revisionHistoryLimit", Value::number(10));
        if (kind.type == Type::Deployment) {
            spec = withDefault(spec, "progressDeadlineSeconds", Value::number(600));
        } else if (kind.type == Type::StatefulSet) {
            spec = withDefault(spec, "podManagementPolicy", Value::string("OrderedReady"));
            spec = withDefault(spec, "persistentVolumeClaimRetentionPolicy",
                               mapOfLabels({{"whenDeleted", "Retain"}, {"whenScaled", "Retain"}}));
        }
        spec = spec.with("template", storedTemplate(spec["template"]));
    }
    return withoutIfBlank(tree.with("metadata", meta).with("spec", spec), "spec");
}

std::optional<Object> admit(const CommandCall& call, const Value& before, Value after,
                            ErrorFormat wording)
{
    if (call.arguments.isOn("record")) {
        after = after.withAt({"metadata", "annotations", changeCauseAnnotation},
                             stringFromCommand(call.output.result.command.line));
    }
    call.output.lastObject = after;
    Problems problems;
    std::optional<Object> object = readObject(after, problems);
    if (before.isSet()) {
        checkIdentity(before, after);
        checkImmutables(before, object ? treeOf(*object) : after, problems);
    }
    if (!problems.errors.empty()) {
        std::vector<std::string> causes;
        std::ranges::transform(
            problems.errors, std::back_inserter(causes),
            [&](const Problem& error) { return apiServerMessage(error.message, after); });
        std::optional<WorkloadId> release;
        if (isRelease(before, after)) {
            const std::string& name = before.at({"metadata", "name"}).text();
            const Workload* live =
                call.frame.findWorkload(before["kind"].text() + '/' + name, namespaceOf(before));
            release = live != nullptr ? std::optional(live->id) : std::nullopt;
        }
        call.fail(refusalText(after, causes, wording));
        call.recordRefusedWrite(after, fmt::format("{}", fmt::join(causes, "; ")), release);
        return std::nullopt;
    }
    if (problems.warnings.empty()) {
        return object;
    }
    // The API server drops unknown fields, so they do not start a rollout.
    std::set<std::string> unknown = printNewWarnings(call, before, after);
    std::erase_if(unknown, staysInTemplate);
    return unknown.empty() ? object : readObject(withoutFields(after, "", unknown), problems);
}

UpdateResult update(const CommandCall& call, const Resource& resource, const Value& after,
                    ErrorFormat wording)
{
    const Value before = editableTree(resource);
    if (resource.type == Type::Pod) {
        return updatePod(call, resource.as<Pod>(), before, after);
    }
    const std::optional<Object> object = admit(call, before, after, wording);
    if (!object || !checkAdmission(call, before, *object)) {
        return UpdateResult::Refused;
    }
    if (storedTree(treeOf(*object)) == storedTree(before)) {
        return UpdateResult::Unchanged;
    }
    call.write(PutObject{*object, {}});
    return UpdateResult::Changed;
}

std::optional<Object> checkAdmission(const CommandCall& call, const Value& before,
                                     const Object& object)
{
    const std::optional<Frame> frame =
        kindOf(object) == "Node" ? std::nullopt : frameForAdmission(call);
    if (!frame) {
        return withPriority(object, {});
    }
    Object filled = withPriority(withLimitDefaults(object, frame->objects.ofKind<LimitRange>()),
                                 frame->objects.ofKind<PriorityClass>());
    const std::optional<CreationRefusal> refusal = refusalOfObject(*frame, before, object, filled);
    if (!refusal) {
        return filled;
    }
    const std::string& name = metadataOf(object).name;
    call.recordRefusedWrite(treeOf(object), refusal->message());
    if (refusal->isInvalid) {
        call.fail(fmt::format("The Pod \"{}\" is invalid: {}", name, refusal->message()));
    } else {
        call.fail(fmt::format(
            "Error from server (Forbidden): {}{} \"{}\" is forbidden: {}",
            before.isSet() || !call.arguments.has("filename")
                ? ""
                : fmt::format("error when creating \"{}\": ", call.arguments.text("filename")),
            resourceNameOf(treeOf(object)), name, refusal->message()));
    }
    return std::nullopt;
}

std::optional<std::string> goJsonError(std::string_view text)
{
    try {
        std::ignore = nlohmann::json::parse(text);
        return std::nullopt;
    } catch (const nlohmann::json::parse_error& error) {
        if (error.byte > text.size()) {
            return "unexpected end of JSON input";
        }
        // The library stops at the end of a word, and Go names its first letter.
        const auto isInWord = [&](std::size_t at) { return std::isalnum(text[at] & 0xFF) != 0; };
        std::size_t at = error.byte - 1;
        while (at > 0 && isInWord(at) && isInWord(at - 1)) {
            --at;
        }
        const auto says = [&](std::string_view words) {
            return std::string_view(error.what()).find(words) != std::string_view::npos;
        };
        return fmt::format("invalid character {:?} {}", text[at],
                           says("parsing object key") ? "looking for beginning of object key string"
                           : says("object separator") ? "after object key"
                           : says("parsing object")   ? "after object key:value pair"
                           : says("parsing array")    ? "after array element"
                           : says("expected end of input") ? "after top-level value"
                                                           : "looking for beginning of value");
    } catch (const nlohmann::json::out_of_range&) {
        return "a number is too large";
    }
}

std::string_view goJsonKind(const Value& value)
{
    return value.isMap()      ? "object"
           : value.isList()   ? "array"
           : value.isString() ? "string"
           : value.isNumber() ? "number"
                              : "bool";
}

std::string apiServerMessage(const std::string& problem, const Value& object)
{
    if (problem.starts_with("spec.strategy.type: Unsupported value")) {
        return unknownStrategy(object.at({"spec", "strategy"}));
    }
    // A bad label or annotation is reported at its map, and a template's without "metadata".
    const std::size_t cause = problem.find(": Invalid value");
    for (const std::string_view owner : {"", "spec.template."}) {
        for (const std::string_view map : {"labels", "annotations"}) {
            if (cause != problem.npos &&
                problem.starts_with(fmt::format("{}metadata.{}.", owner, map))) {
                return fmt::format("{}{}{}{}", owner.empty() ? "metadata." : owner, map,
                                   problem.substr(cause), examplesFor(problem));
            }
        }
    }
    return problem + examplesFor(problem);
}

} // namespace rollscope::kubernetes::kubectl
