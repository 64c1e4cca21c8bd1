#include "model/kubernetes/api/read_object.h"

#include "model/kubernetes/api/field_rules.h"
#include "model/kubernetes/api/namespaces.h"
#include "model/kubernetes/api/read_deployment.h"
#include "model/kubernetes/api/read_placement.h"
#include "model/kubernetes/api/read_policies.h"
#include "model/kubernetes/api/read_template.h"
#include "model/kubernetes/api/validation.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope::kubernetes {
namespace {

constexpr Amount defaultPodsPerNode = 110;

Metadata readMetadata(const FieldReader& field, NameRule nameRule)
{
    Metadata meta;
    meta.name = readRequiredName(field["name"], nameRule);
    if (auto name = readName(field["namespace"], NameRule::DnsLabel); !name.empty()) {
        meta.namespaceName = std::move(name);
    }
    meta.labels = readLabels(field["labels"]);
    meta.annotations = readAnnotations(field["annotations"]);
    return meta;
}

Node readNodeObject(const FieldReader& root, const Metadata& meta)
{
    Node node{.meta = meta, .tree = root.value()};
    if (node.meta.labels.emplace(hostnameLabel, meta.name).second) {
        node.tree = node.tree.withAt({"metadata", "labels", hostnameLabel},
                                     Value::string(meta.name).placed({}, Origin::Default));
    }
    const FieldReader status = root["status"];
    node.allocatable =
        readQuantities(status[status["allocatable"].isSet() ? "allocatable" : "capacity"]);
    if (!node.allocatable.has(podsResource)) {
        node.allocatable.set(podsResource, defaultPodsPerNode);
    }
    node.unschedulable = root["spec"]["unschedulable"].boolean().value_or(false);
    node.taints = readTaints(root["spec"]["taints"]);
    // In a dump this taint duplicates `unschedulable`, and would remain after an uncordon.
    std::erase_if(node.taints, [&](const Taint& taint) {
        return node.unschedulable && taint.key == cordonTaintKey;
    });
    return node;
}

BarePod readBarePod(const FieldReader& root, const Metadata& meta)
{
    BarePod pod{.meta = meta, .tree = root.value()};
    expectValue(root["spec"]["containers"]);
    readSupported(root["spec"]["restartPolicy"], {"Always", "OnFailure", "Never"});
    const Value podTemplate =
        root.value().with("apiVersion", {}).with("kind", {}).with("status", {});
    pod.podTemplate =
        readPodTemplate({podTemplate, root.path(), root.problems()}, meta.namespaceName);
    for (const FieldReader& owner : root["metadata"]["ownerReferences"].items()) {
        if (owner["controller"].boolean().value_or(pod.ownerKind.empty())) {
            pod.ownerKind = owner["kind"].string().value_or("");
        }
    }
    if (meta.annotations.contains("kubernetes.io/config.mirror")) {
        pod.ownerKind = "Node";
    }
    return pod;
}

ServicePort readServicePort(const FieldReader& field)
{
    ServicePort port;
    port.name = readName(field["name"], NameRule::DnsLabel);
    expectValue(field["port"]);
    port.port = readPortNumber(field["port"]).value_or(0);
    port.targetPort = port.port;
    readSupported(field["protocol"], {"SCTP", "TCP", "UDP"});
    const FieldReader target = field["targetPort"];
    if (target.value().isString()) {
        if (std::string name = readName(target, NameRule::PortName); !name.empty()) {
            port.targetPort = std::move(name);
        }
    } else if (const int number = target.whole(0, 65535).value_or(0); number != 0) {
        port.targetPort = number;
    }
    return port;
}

Service readService(const FieldReader& root, const Metadata& meta)
{
    Service service{.meta = meta, .tree = root.value()};
    const FieldReader spec = root["spec"];
    readSupported(spec["type"], {"ClusterIP", "ExternalName", "LoadBalancer", "NodePort"});
    service.selector = readLabels(spec["selector"]);
    for (const FieldReader& port : spec["ports"].items()) {
        service.ports.push_back(readServicePort(port));
    }
    return service;
}

VolumeClaim readClaim(const FieldReader& root, const Metadata& meta)
{
    VolumeClaim claim{.meta = meta, .tree = root.value()};
    const FieldReader modes = root["spec"]["accessModes"];
    expectValue(modes, "at least 1 access mode is required");
    for (const FieldReader& mode : modes.items()) {
        readSupported(mode, {"ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"});
        if (mode.value().text().ends_with("Many")) {
            claim.access = VolumeClaim::Access::ManyNodes;
        } else if (mode.value().text().ends_with("Pod")) {
            claim.access = VolumeClaim::Access::OnePod;
            if (modes.value().items().size() > 1) {
                modes.error("Forbidden: may not use ReadWriteOncePod with other access modes");
            }
        }
    }
    return claim;
}

ConfigMap readConfigMap(const FieldReader& root, const Metadata& meta)
{
    return {meta, root["data"].stringMap(), root.value()};
}

/// Reads the name and namespace without validation, for kinds that never cause an error.
Metadata uncheckedMetadata(const Value& tree)
{
    return {.name = tree.at({"metadata", "name"}).text(), .namespaceName = namespaceOf(tree)};
}

template <auto Read>
Object readShared(const FieldReader& root, const Metadata& meta)
{
    return std::make_shared<const decltype(Read(root, meta))>(Read(root, meta));
}

struct SimulatedKind {
    std::string_view kind;
    std::vector<std::string_view> versions; ///< the current one first
    Object (*read)(const FieldReader&, const Metadata&) = nullptr;
    NameRule nameRule = NameRule::DnsSubdomain;
};

const SimulatedKind* findSimulatedKind(std::string_view kind)
{
    static const std::vector<SimulatedKind> kinds{
        {"Deployment",
         {"apps/v1", "apps/v1beta2", "apps/v1beta1", "extensions/v1beta1"},
         readShared<readDeployment>},
        {"Node", {"v1"}, readShared<readNodeObject>},
        {"Pod", {"v1"}, readShared<readBarePod>},
        {"Service", {"v1"}, readShared<readService>, NameRule::ServiceName},
        {"ResourceQuota", {"v1"}, readShared<readQuota>},
        {"PodDisruptionBudget", {"policy/v1", "policy/v1beta1"}, readShared<readBudget>},
        {"PersistentVolumeClaim", {"v1"}, readShared<readClaim>},
        {"ConfigMap", {"v1"}, readShared<readConfigMap>},
    };
    const auto found = std::ranges::find(kinds, kind, &SimulatedKind::kind);
    return found == kinds.end() ? nullptr : &*found;
}

std::optional<Object> readAnyKind(const FieldReader& root)
{
    if (!root.required().expectMap() || !expectValue(root["kind"]) || !root["kind"].string()) {
        return std::nullopt;
    }
    const SimulatedKind* kind = findSimulatedKind(root.value()["kind"].text());
    const FieldReader versionField = root["apiVersion"];
    const std::string& version = versionField.value().text();
    if (root.value()["kind"].text() == "LimitRange" && version == "v1") {
        return readShared<readLimitRange>(root, uncheckedMetadata(root.value()));
    }
    // A group with a domain belongs to an extension, even if the kind is familiar: Knative has a
    // Service.
    if (!kind || version.find('.') != std::string::npos) {
        return std::make_shared<const OtherObject>(
            OtherObject{uncheckedMetadata(root.value()), root.value()});
    }
    const std::string rule = fmt::format("a {} is in {}", kind->kind, kind->versions.front());
    if (!expectValue(versionField, rule)) {
        return std::nullopt;
    }
    if (std::ranges::count(kind->versions, version) == 0) {
        reportInvalid(versionField, rule);
        return std::nullopt;
    }
    return kind->read(root, readMetadata(root["metadata"], kind->nameRule));
}

} // namespace

std::optional<Object> readObject(const Value& tree, Problems& problems)
{
    Problems found;
    std::optional<Object> object = readAnyKind({tree, "", found});
    if (object && found.errors.empty()) {
        std::ranges::move(validationWarnings(tree), std::back_inserter(found.warnings));
    }
    // A field that is read for two rules reports its wrong type twice.
    std::set<std::string_view> reported;
    for (const Problem& error : found.errors) {
        if (reported.insert(error.message).second) {
            problems.errors.push_back(error);
        }
    }
    problems.warnings.insert(problems.warnings.end(), found.warnings.begin(), found.warnings.end());
    return found.errors.empty() ? object : std::nullopt;
}

} // namespace rollscope::kubernetes
