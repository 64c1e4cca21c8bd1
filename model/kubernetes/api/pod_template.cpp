#include "model/kubernetes/api/pod_template.h"

#include "model/base/yaml/print.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace rollscope::kubernetes {

namespace {

using KeySet = std::set<std::string_view>;

/// Whether a field is a map with user-defined keys, in which empty values must be kept.
bool isFreeFormMap(std::string_view key)
{
    static const KeySet keys{"annotations",  "labels",  "matchLabels",
                             "nodeSelector", "options", "volumeAttributes"};
    return keys.contains(key);
}

bool isQuantityMap(std::string_view key)
{
    return key == "limits" || key == "requests" || key == "overhead";
}

/// Whether a value equals Go's zero value in a field that is not a pointer, and so counts as unset.
bool isZeroValue(std::string_view key, const Value& value)
{
    static const KeySet plainFields{
        "failureThreshold", "hostIPC",  "hostNetwork",         "hostPID", "hostPort",
        "periodSeconds",    "readOnly", "initialDelaySeconds", "stdin",   "stdinOnce",
        "successThreshold", "tty",      "timeoutSeconds"};
    switch (value.kind()) {
    case Value::Kind::Absent:
    case Value::Kind::Null: return true;
    case Value::Kind::Bool: return !value.asBool() && plainFields.contains(key);
    case Value::Kind::Number: return value.asNumber() == 0 && plainFields.contains(key);
    case Value::Kind::String: return value.text().empty();
    case Value::Kind::List: return value.items().empty();
    case Value::Kind::Map: break;
    }
    return value.members().empty() && (isFreeFormMap(key) || isQuantityMap(key));
}

/// The defaults for a map, given the key of that map or of the list that contains it.
const Value& defaultsUnder(std::string_view key)
{
    static const std::map<std::string_view, Value> defaults = [] {
        const auto text = [](const char* word) { return Value::string(word); };
        const auto of = [](std::initializer_list<std::pair<const char*, Value>> fields) {
            Value map = Value::map({});
            for (const auto& [name, value] : fields) {
                map = map.with(name, value);
            }
            return map;
        };
        const Value container = of({{"resources", of({})},
                                    {"terminationMessagePath", text("/dev/termination-log")},
                                    {"terminationMessagePolicy", text("File")}});
        const Value probe = of({{"failureThreshold", Value::number(3)},
                                {"periodSeconds", Value::number(10)},
                                {"successThreshold", Value::number(1)},
                                {"timeoutSeconds", Value::number(1)}});
        const Value files = of({{"defaultMode", Value::number(0644)}});
        return std::map<std::string_view, Value>{
            {"spec", of({{"dnsPolicy", text("ClusterFirst")},
                         {"restartPolicy", text("Always")},
                         {"schedulerName", text("default-scheduler")},
                         {"securityContext", of({})},
                         {"terminationGracePeriodSeconds", Value::number(30)}})},
            {"containers", container},
            {"initContainers", container},
            {"startupProbe", probe},
            {"readinessProbe", probe},
            {"livenessProbe", probe},
            {"httpGet", of({{"path", text("/")}, {"scheme", text("HTTP")}})},
            {"grpc", of({{"service", text("")}})},
            {"ports", of({{"protocol", text("TCP")}})},
            {"fieldRef", of({{"apiVersion", text("v1")}})},
            {"resourceFieldRef", of({{"divisor", text("0")}})},
            {"configMap", files},
            {"secret", files},
            {"projected", files},
            {"downwardAPI", files},
        };
    }();
    static const Value none;
    const auto found = defaults.find(key);
    return found == defaults.end() ? none : found->second;
}

Value defaultPullPolicy(std::string_view image)
{
    const std::string_view name = image.substr(image.rfind('/') + 1);
    const bool isLatest = name.find(':') == std::string_view::npos ||
                          name.substr(0, name.find('@')).ends_with(":latest");
    return Value::string(isLatest ? "Always" : "IfNotPresent");
}

Value storedQuantities(const Value& quantities)
{
    std::vector<Member> members;
    for (const Member& member : quantities.members()) {
        if (const auto amount = parseQuantity(member.key, member.value.text())) {
            members.push_back({member.key, Value::string(quantityText(member.key, *amount)), {}});
        }
    }
    return Value::map(std::move(members));
}

Value storedField(std::string_view key, const Value& value)
{
    if (value.isList()) {
        std::vector<Value> items;
        for (const Value& item : value.items()) {
            items.push_back(storedField(key, item));
        }
        return Value::list(std::move(items));
    }
    if (!value.isMap() || isFreeFormMap(key)) {
        return value;
    }
    if (isQuantityMap(key)) {
        return storedQuantities(value);
    }
    std::vector<Member> members;
    for (const Member& member : value.members()) {
        if (!isZeroValue(member.key, member.value)) {
            members.push_back({member.key, storedField(member.key, member.value), {}});
        }
    }
    Value stored = Value::map(std::move(members));
    for (const Member& fallback : defaultsUnder(key).members()) {
        stored = withDefault(stored, fallback.key, fallback.value);
    }
    if (key == "containers" || key == "initContainers") {
        return withDefault(stored, "imagePullPolicy", defaultPullPolicy(stored["image"].text()));
    }
    if (key == "spec") {
        stored = withDefault(stored, "serviceAccountName", stored["serviceAccount"]);
        return stored.with("serviceAccount", stored["serviceAccountName"]);
    }
    return stored;
}

} // namespace

std::string Taint::text() const
{
    return fmt::format("{}{}{}:{}", key, value.empty() ? "" : "=", value, effectName(effect));
}

bool Toleration::tolerates(const Taint& taint) const
{
    return (!effect || *effect == taint.effect) && (key.empty() || key == taint.key) &&
           (!value || *value == taint.value);
}

bool Placement::tolerates(const Taint& taint) const
{
    return std::ranges::any_of(
        tolerations, [&](const Toleration& toleration) { return toleration.tolerates(taint); });
}

const std::optional<Probe>& Container::probe(ProbeKind kind) const
{
    switch (kind) {
    case ProbeKind::Startup: return startupProbe;
    case ProbeKind::Readiness: return readinessProbe;
    case ProbeKind::Liveness: break;
    }
    return livenessProbe;
}

const Container& PodTemplate::mainContainer() const
{
    return containers.at(mainContainerIndex());
}

int PodTemplate::mainContainerIndex() const
{
    const auto main = std::ranges::find(containers, Container::Role::Main, &Container::role);
    return static_cast<int>(main - containers.begin());
}

std::string templateIdentity(const PodTemplate& podTemplate)
{
    return canonicalJson(
        storedTemplate(podTemplate.tree.withAt({"metadata", "labels", templateHashLabel}, {})));
}

Value storedTemplate(const Value& podTemplate)
{
    return storedField("template", withDefault(podTemplate, "metadata", Value::map({})));
}

Value withDefault(const Value& map, std::string_view key, const Value& fallback)
{
    if (map[key].isSet() || !fallback.isSet()) {
        return map;
    }
    return map.with(key, fallback.withPlace({}, Origin::Default));
}

} // namespace rollscope::kubernetes
