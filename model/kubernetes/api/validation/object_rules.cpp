#include "model/base/text.h"
#include "model/kubernetes/api/read_placement.h"
#include "model/kubernetes/api/read_template.h"
#include "model/kubernetes/api/validation/api_table.h"
#include "model/kubernetes/api/validation/rules.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace rollscope::kubernetes::validation {
namespace {

constexpr std::size_t kibibyte = 1024;

void checkOwnersAndFinalizers(const Cursor& metadata, bool isCoreKind)
{
    const Value* controller = nullptr;
    for (const Cursor& owner : metadata["ownerReferences"].items()) {
        for (const std::string_view key : {"apiVersion", "kind", "name", "uid"}) {
            owner[key].require();
        }
        if (std::ranges::count(owner["apiVersion"].text(), '/') > 1) {
            owner["apiVersion"].refuseValue("is not a group and a version, such as apps/v1");
        }
        if (owner["controller"].isTrue()) {
            if (controller && *controller != owner.value()) {
                owner["controller"].refuse("can be true for only one owner");
            }
            controller = &owner.value();
        }
    }
    for (const Cursor& finalizer : metadata["finalizers"].items()) {
        finalizer.require();
        finalizer.name(NameRule::LabelKey);
        if (isCoreKind && finalizer.text().find('/') == std::string::npos &&
            !finalizer.is({"", "kubernetes", "orphan", "foregroundDeletion"})) {
            finalizer.refuseValue("needs a domain, as in example.com/name");
        }
    }
}

void checkMetadata(const Cursor& object)
{
    const Cursor metadata = object["metadata"];
    const Cursor kind = object["kind"];
    if (!metadata["generateName"].isGiven()) {
        metadata["name"].require();
    }
    metadata["name"].name(kind.is({"StatefulSet"}) ? NameRule::DnsLabel : NameRule::DnsSubdomain);
    metadata["namespace"].name(NameRule::DnsLabel);
    if (const Cursor prefix = metadata["generateName"];
        prefix.isGiven() && nameError(prefix.text() + 'x', NameRule::DnsSubdomain)) {
        prefix.refuseValue("is not the start of a valid name");
    }
    if (!kind.is({"Pod"})) {
        checkLabelsAndAnnotations(metadata);
    }
    checkOwnersAndFinalizers(metadata, !kind.is({"PodDisruptionBudget"}));
}

void checkData(const Cursor& object, WordList maps)
{
    std::size_t bytes = 0;
    for (const std::string_view map : maps) {
        const bool isBase64 =
            map == "binaryData" || (map == "data" && object["kind"].is({"Secret"}));
        for (const Cursor& entry : object[map].members()) {
            checkDataKey(entry, entry.key());
            bytes += isBase64 ? entry.text().size() / 4 * 3 : entry.text().size();
        }
    }
    if (bytes > kibibyte * kibibyte) {
        object["data"].refuse("holds more than 1 MiB");
    }
}

void checkConfigMap(const Cursor& object)
{
    checkData(object, {"data", "binaryData"});
    for (const Cursor& entry : object["binaryData"].members()) {
        if (object["data"][entry.key()].isSet()) {
            entry.refuseKey("is a key of data too");
        }
    }
}

void checkSecret(const Cursor& secret)
{
    checkData(secret, {"data", "stringData"});
    const Cursor type = secret["type"];
    const auto entry = [&](std::string_view key) {
        return secret[secret["stringData"][key].isSet() ? "stringData" : "data"][key];
    };
    const auto need = [&](std::string_view key) {
        if (entry(key).value().kind() == Value::Kind::Absent) {
            entry(key).require("in a Secret of this type");
        }
    };
    if (type.is({"kubernetes.io/tls"})) {
        need("tls.crt");
        need("tls.key");
    } else if (type.is({"kubernetes.io/basic-auth"}) && !entry("username").isSet()) {
        need("password");
    } else if (type.is({"kubernetes.io/ssh-auth"})) {
        entry("ssh-privatekey").require("in a Secret of this type");
    } else if (type.is({"kubernetes.io/service-account-token"})) {
        secret["metadata"]["annotations"]["kubernetes.io/service-account.name"].require(
            "in a Secret of this type");
    } else if (type.is({"kubernetes.io/dockercfg", "kubernetes.io/dockerconfigjson"})) {
        const Cursor config =
            entry(type.text().ends_with("json") ? ".dockerconfigjson" : ".dockercfg");
        if (config.require("in a Secret of this type") && config.parent().key() == "stringData" &&
            !nlohmann::json::parse(config.text(), nullptr, false).is_object()) {
            config.refuse("is not an object in JSON");
        }
    }
}

void checkNode(const Cursor& node)
{
    checkNodeResources(node["status"]);
    if (const Cursor range = node["spec"]["podCIDR"]; range.isGiven()) {
        range.cidr();
    }
    for (const Cursor& range : node["spec"]["podCIDRs"].items()) {
        range.cidr();
    }
}

void checkBudget(const Cursor& budget)
{
    checkSelector(budget["spec"]["selector"]);
    budget["spec"]["unhealthyPodEvictionPolicy"].oneOf({"IfHealthyBudget", "AlwaysAllow"});
}

void checkPriorityClass(const Cursor& object)
{
    const Cursor name = object["metadata"]["name"];
    object["preemptionPolicy"].oneOf({"PreemptLowerPriority", "Never"});
    if (name.is({"system-node-critical", "system-cluster-critical"})) {
        return;
    }
    if (name.text().starts_with("system-")) {
        name.refuseValue("starts with \"system-\", which Kubernetes keeps for itself");
    }
    if (object["value"].number() > 1e9) {
        object["value"].refuseValue("is more than 1,000,000,000");
    }
}

void checkBarePod(const Cursor& pod)
{
    const Cursor spec = pod["spec"];
    checkPod(pod);
    spec["activeDeadlineSeconds"].between(1, std::numeric_limits<int>::max());
    if (spec["schedulingGates"].isGiven()) {
        spec["nodeName"].forbid("while the Pod has schedulingGates");
    }
    for (const Cursor& list : {spec["initContainers"], spec["containers"]}) {
        for (const Cursor& container : list.items()) {
            if (const Cursor image = container["image"];
                image.text().starts_with(' ') || image.text().ends_with(' ')) {
                image.refuse("has a space at its start or end");
            }
        }
    }
}

void checkWorkload(const Cursor& workload)
{
    checkSelector(workload["spec"]["selector"]);
    checkPod(workload["spec"]["template"]);
}

/// Runs the template and selector readers on a ReplicaSet, and reports their errors as warnings.
void checkAsReadersWould(const Cursor& workload)
{
    Problems problems;
    const FieldReader spec = FieldReader(workload.value(), "", problems)["spec"];
    const auto podTemplate = readPodTemplate(spec["template"], "");
    const auto selector = readSelector(spec["selector"]);

    for (const Problem& error : problems.errors) {
        workload.state().add(error.place, error.message);
    }
    const Cursor field = workload["spec"]["selector"];
    if (!selector || selector->requirements.empty()) {
        field.refuse("must select the template's labels");
    } else if (!selector->matches(podTemplate->labels)) {
        field.refuse("does not match the template's labels");
    }
}

void checkReplicaSet(const Cursor& workload)
{
    const Cursor spec = workload["spec"];
    const Cursor podSpec = spec["template"]["spec"];
    checkAsReadersWould(workload);
    checkWorkload(workload);
    spec["replicas"].atLeast(0);
    spec["minReadySeconds"].atLeast(0);
    podSpec["containers"].require();
    podSpec["restartPolicy"].oneOf({"", "Always"});
    podSpec["activeDeadlineSeconds"].forbid("in this kind's template");
}

void checkStatefulSet(const Cursor& written)
{
    // Each claim template is a volume of the Pods too.
    const Cursor spec = written["spec"];
    const Value& tree = written.value();
    const auto own = tree.at({"spec", "template", "spec", "volumes"}).items();
    std::map<std::string_view, Value> claims;
    for (const Cursor& claim : spec["volumeClaimTemplates"].items()) {
        checkClaimSpec(claim["spec"]);
        const Value& name = claim["metadata"]["name"].value();
        claims[name.text()] =
            Value::map({}).with("name", name).withAt({"persistentVolumeClaim", "claimName"}, name);
    }
    std::vector<Value> volumes;
    std::ranges::copy_if(own, std::back_inserter(volumes),
                         [&](const Value& each) { return !claims.contains(each["name"].text()); });
    for (const auto& [name, volume] : claims) {
        volumes.push_back(volume);
    }
    const Value whole =
        tree.withAt({"spec", "template", "spec", "volumes"}, Value::list(std::move(volumes)));
    ValidationState state;
    checkWorkload(Cursor(whole, state));
    std::ranges::move(state.warnings, std::back_inserter(written.state().warnings));

    spec["serviceName"].name(NameRule::DnsLabel);
}

void checkDataSource(const Cursor& source)
{
    if (source.isSet() && source["name"].require() && source["kind"].require()) {
        source["apiGroup"].name(NameRule::DnsSubdomain);
        if (!source["kind"].is({"PersistentVolumeClaim"})) {
            source["apiGroup"].require("unless kind is PersistentVolumeClaim");
        }
    }
}

} // namespace

void checkValues(const Cursor& object)
{
    static const std::map<std::string_view, void (*)(const Cursor&)> rules{
        {"ConfigMap", checkConfigMap},
        {"DaemonSet", checkWorkload},
        {"Deployment", checkWorkload},
        {"HorizontalPodAutoscaler", checkAutoscaler},
        {"LimitRange", checkLimitRange},
        {"Node", checkNode},
        {"PersistentVolumeClaim", [](const Cursor& claim) { checkClaimSpec(claim["spec"]); }},
        {"Pod", checkBarePod},
        {"PodDisruptionBudget", checkBudget},
        {"PriorityClass", checkPriorityClass},
        {"ReplicaSet", checkReplicaSet},
        {"ResourceQuota", checkQuota},
        {"Secret", checkSecret},
        {"Service", checkService},
        {"StatefulSet", checkStatefulSet},
    };
    checkMetadata(object);
    if (const auto found = rules.find(object["kind"].text()); found != rules.end()) {
        found->second(object);
    }
}

void checkLabels(const Cursor& labels)
{
    for (const Cursor& label : labels.members()) {
        label.keyName(NameRule::LabelKey);
        label.name(NameRule::LabelValue);
    }
}

void checkLabelsAndAnnotations(const Cursor& metadata)
{
    checkLabels(metadata["labels"]);
    std::size_t bytes = 0;
    for (const Cursor& annotation : metadata["annotations"].members()) {
        bytes += annotation.key().size() + annotation.text().size();
        if (const auto broken = nameError(lowerCase(annotation.key()), NameRule::LabelKey)) {
            annotation.refuseKey("the key is not valid: " + *broken);
        }
    }
    if (bytes > 256 * kibibyte) {
        metadata["annotations"].refuse("hold more than 256 KiB");
    }
}

void checkSelector(const Cursor& selector)
{
    checkLabels(selector["matchLabels"]);
    for (const Cursor& requirement : selector["matchExpressions"].items()) {
        const Cursor op = requirement["operator"];
        if (requirement["key"].require() && op.require()) {
            requirement["key"].name(NameRule::LabelKey);
            op.oneOf({"In", "NotIn", "Exists", "DoesNotExist"});
            requirement["values"].requireExactlyIf(op.is({"In", "NotIn"}),
                                                   "operator is In or NotIn");
        }
        for (const Cursor& value : requirement["values"].items()) {
            value.name(NameRule::LabelValue);
        }
    }
}

void checkDataKey(const Cursor& field, std::string_view key)
{
    if (!isAlphanumericOr(key, "-_.") || key.size() > 253 || key == "." || key.starts_with("..")) {
        field.refuseKey(
            "a key is a file name of at most 253 letters, digits, \"-\", \"_\" and \".\"");
    }
}

void checkClaimSpec(const Cursor& spec)
{
    const Cursor modes = spec["accessModes"];
    modes.require();
    for (const Cursor& mode : modes.items()) {
        mode.oneOf({"ReadWriteOnce", "ReadWriteOncePod", "ReadWriteMany", "ReadOnlyMany"});
        if (mode.is({"ReadWriteOncePod"}) && modes.value().items().size() > 1) {
            mode.refuseValue("cannot go with another mode");
        }
    }
    if (const Cursor size = spec["resources"]["requests"]["storage"];
        size.require() && quantityOf(size.value()) <= 0) {
        size.refuseValue("is not more than 0");
    }
    checkSelector(spec["selector"]);
    spec["storageClassName"].name(NameRule::DnsSubdomain);
    spec["volumeAttributesClassName"].name(NameRule::DnsSubdomain);
    spec["volumeMode"].oneOf({"Filesystem", "Block"});
    const Cursor source = spec["dataSource"];
    const Cursor reference = spec["dataSourceRef"];
    // Alone, a dataSource of another kind is dropped.
    if (reference.isSet() ||
        (source["kind"].is({"PersistentVolumeClaim"}) && !source["apiGroup"].isGiven()) ||
        (source["kind"].is({"VolumeSnapshot"}) &&
         source["apiGroup"].is({"snapshot.storage.k8s.io"}))) {
        checkDataSource(source);
    }
    checkDataSource(reference);
    if (source.isSet() && reference.isSet() && source.value() != reference.value()) {
        source.refuse("differs from dataSourceRef");
    }
}

void requireFeatureGate(const Cursor& field, std::string_view gate)
{
    field.refuse(fmt::format("needs the feature gate {}, which Kubernetes {} has off by default",
                             gate, apiRelease));
}

} // namespace rollscope::kubernetes::validation
