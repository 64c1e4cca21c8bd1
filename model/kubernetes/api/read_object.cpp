#include "model/kubernetes/api/read_object.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/api/read_autoscaler.h"
#include "model/kubernetes/api/read_placement.h"
#include "model/kubernetes/api/read_template.h"
#include "model/kubernetes/api/read_workload.h"
#include "model/kubernetes/api/validation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <map>
#include <set>

namespace rollscope::kubernetes {

namespace {

ResourceQuota::Limit quotaLimitFor(const std::string& key)
{
    using enum ResourceQuota::Counts;
    if (key == "pods" || key == "count/pods") {
        return {key, Pods, std::string(podsResource)};
    }
    const bool isLimit = key.starts_with("limits.");
    const bool isRequest = key.starts_with("requests.");
    const std::string resource = isLimit || isRequest ? key.substr(key.find('.') + 1) : key;
    if (resource == cpuResource || resource == memoryResource || resource == "ephemeral-storage" ||
        resource.starts_with("hugepages-") || (isRequest && isExtendedResource(resource))) {
        return {key, isLimit ? Limits : Requests, resource};
    }
    return {key, Objects,
            key.ends_with("requests.storage") ? "storage" : std::string(podsResource)};
}

Selector readQuotaScopes(const Value& spec)
{
    using enum Requirement::Operator;
    static const std::map<std::string_view, Requirement::Operator> operators{
        {"In", In}, {"NotIn", NotIn}, {"DoesNotExist", DoesNotExist}};
    Selector scopes;
    for (const Value& scope : spec["scopes"].items()) {
        scopes.requirements.push_back({scope.text(), Exists, {}});
    }
    for (const Value& expression : spec.at({"scopeSelector", "matchExpressions"}).items()) {
        const auto op = operators.find(expression["operator"].text());
        Requirement& scope = scopes.requirements.emplace_back(Requirement{
            expression["scopeName"].text(), op == operators.end() ? Exists : op->second, {}});
        for (const Value& value : expression["values"].items()) {
            scope.values.push_back(value.text());
        }
    }
    return scopes;
}

/// Mirrors SetDefaults_LimitRangeItem.
void fillContainerDefaults(LimitRange::Item& item)
{
    const auto fill = [](Resources& amounts, const Resources& from) {
        for (const auto& [name, amount] : from) {
            amounts.set(name, amounts.has(name) ? amounts.of(name) : amount);
        }
    };
    fill(item.defaultLimits, item.max);
    fill(item.defaultRequests, item.defaultLimits);
    fill(item.defaultRequests, item.min);
}

ResourceQuota readQuota(const FieldReader& root, const Metadata& meta)
{
    ResourceQuota quota{.meta = meta, .tree = root.value()};
    for (const auto& [key, hard] : root["spec"]["hard"].members()) {
        ResourceQuota::Limit limit = quotaLimitFor(key);
        const std::optional<Amount> amount =
            limit.counts == ResourceQuota::Counts::Objects
                ? parseQuantity(limit.resource, hard.value().text())
                : readQuantity(hard, limit.resource);
        if (amount) {
            limit.hard = *amount;
            quota.limits.push_back(std::move(limit));
        }
    }
    std::ranges::sort(quota.limits, {}, &ResourceQuota::Limit::key);
    quota.scopes = readQuotaScopes(root.value()["spec"]);
    return quota;
}

LimitRange readLimitRange(const FieldReader& root, const Metadata& meta)
{
    static const std::map<std::string_view, LimitRange::Type> types{
        {"Container", LimitRange::Type::Container},
        {"Pod", LimitRange::Type::Pod},
        {"PersistentVolumeClaim", LimitRange::Type::Claim}};
    LimitRange range{.meta = meta, .tree = root.value()};
    for (const Value& written : root.value().at({"spec", "limits"}).items()) {
        const auto type = types.find(written["type"].text());
        if (type == types.end()) {
            continue;
        }
        LimitRange::Item item{type->second,
                              validQuantities(written["min"]),
                              validQuantities(written["max"]),
                              validQuantities(written["default"]),
                              validQuantities(written["defaultRequest"]),
                              {}};
        for (const Member& ratio : written["maxLimitRequestRatio"].members()) {
            if (const auto thousandths = parseQuantity(cpuResource, ratio.value.text())) {
                item.maxRatios.set(ratio.key, *thousandths);
            }
        }
        if (item.type == LimitRange::Type::Container) {
            fillContainerDefaults(item);
        }
        range.items.push_back(std::move(item));
    }
    return range;
}

DisruptionBudget readBudget(const FieldReader& root, const Metadata& meta)
{
    const FieldReader spec = root["spec"];
    DisruptionBudget budget{meta,
                            readSelector(spec["selector"]),
                            readCountOrPercentUpTo100(spec["minAvailable"]),
                            readCountOrPercentUpTo100(spec["maxUnavailable"]),
                            root.value(),
                            spec.value()["unhealthyPodEvictionPolicy"].text() == "AlwaysAllow"};
    if (budget.minAvailable && budget.maxUnavailable) {
        reportInvalid(spec["maxUnavailable"], "minAvailable and maxUnavailable cannot be both set");
    }
    return budget;
}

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
                                     Value::string(meta.name).withPlace({}, Origin::Default));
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
    if (const FieldReader protocol = field["protocol"]; !protocol.value().text().empty()) {
        port.protocol = protocol.value().text();
    }
    const FieldReader target = field["targetPort"];
    if (target.value().isString()) {
        if (std::string name = readName(target, NameRule::PortName); !name.empty()) {
            port.targetPort = std::move(name);
        }
    } else if (const int number = target.integer(0, 65535).value_or(0); number != 0) {
        port.targetPort = number;
    }
    return port;
}

Service readService(const FieldReader& root, const Metadata& meta)
{
    Service service{.meta = meta, .tree = root.value()};
    const FieldReader spec = root["spec"];
    readSupported(spec["type"], {"ClusterIP", "ExternalName", "LoadBalancer", "NodePort"});
    service.isExternalName = spec["type"].value().text() == "ExternalName";
    service.selector = readLabels(spec["selector"]);
    for (const FieldReader& port : spec["ports"].items()) {
        service.ports.push_back(readServicePort(port));
    }
    return service;
}

VolumeClaim readClaim(const FieldReader& root, const Metadata& meta)
{
    VolumeClaim claim{.meta = meta,
                      .tree = root.value(),
                      .volumeName = root.value().at({"spec", "volumeName"}).text()};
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

/// For a kind that has no namespace, and whose metadata causes no error.
Metadata clusterMetadata(const Value& tree, const Metadata& meta)
{
    Problems ignored;
    const FieldReader field(tree["metadata"], "metadata", ignored);
    return {.name = meta.name,
            .labels = readLabels(field["labels"]),
            .annotations = readAnnotations(field["annotations"])};
}

PersistentVolume readVolume(const FieldReader& root, const Metadata& meta)
{
    const Value& claim = root.value().at({"spec", "claimRef"});
    return {clusterMetadata(root.value(), meta),
            readNodeTerms(root["spec"]["nodeAffinity"]["required"]),
            claim["name"].isSet() ? claim["namespace"].text() + '/' + claim["name"].text() : "",
            root.value()};
}

PriorityClass readPriorityClass(const FieldReader& root, const Metadata& meta)
{
    const Value& tree = root.value();
    return {clusterMetadata(tree, meta),
            {meta.name, root["value"].integer(std::numeric_limits<int>::min()).value_or(0),
             tree["preemptionPolicy"].text() != "Never"},
            tree["globalDefault"].asBool(),
            tree};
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

constexpr auto kindTable = std::to_array<ApiKind>({
    {"Deployment",
     "deploy",
     KindRole::Rollout,
     ResourceType::Deployment,
     ".apps",
     {"apps/v1", "apps/v1beta2", "apps/v1beta1", "extensions/v1beta1"},
     readShared<readDeployment>},
    {"StatefulSet",
     "sts",
     KindRole::Rollout,
     ResourceType::StatefulSet,
     ".apps",
     {"apps/v1", "apps/v1beta2", "apps/v1beta1"},
     readShared<readStatefulSet>,
     NameRule::DnsLabel},
    {"DaemonSet",
     "ds",
     KindRole::Rollout,
     ResourceType::DaemonSet,
     ".apps",
     {"apps/v1", "apps/v1beta2", "extensions/v1beta1"},
     readShared<readDaemonSet>},
    {"Node", "no", KindRole::Rollout, ResourceType::Node, "", {"v1"}, readShared<readNodeObject>},
    {"Pod", "po", KindRole::Rollout, ResourceType::Pod, "", {"v1"}, readShared<readBarePod>},
    {"Service",
     "svc",
     KindRole::Rollout,
     ResourceType::Service,
     "",
     {"v1"},
     readShared<readService>,
     NameRule::ServiceName},
    {"ResourceQuota",
     "quota",
     KindRole::Rollout,
     ResourceType::Quota,
     "",
     {"v1"},
     readShared<readQuota>},
    {"LimitRange",
     "limits",
     KindRole::Rollout,
     ResourceType::LimitRange,
     "",
     {"v1"},
     readShared<readLimitRange>,
     std::nullopt},
    {"PodDisruptionBudget",
     "pdb",
     KindRole::Rollout,
     ResourceType::DisruptionBudget,
     ".policy",
     {"policy/v1", "policy/v1beta1"},
     readShared<readBudget>},
    {"PersistentVolumeClaim",
     "pvc",
     KindRole::Rollout,
     ResourceType::Claim,
     "",
     {"v1"},
     readShared<readClaim>},
    {"ConfigMap",
     "cm",
     KindRole::Settings,
     ResourceType::ConfigMap,
     "",
     {"v1"},
     readShared<readConfigMap>},
    {"Namespace", "ns", KindRole::Settings, ResourceType::Namespace},
    {"ReplicaSet", "rs", KindRole::Rollout, ResourceType::ReplicaSet, ".apps"},

    {"Job", "", KindRole::Rollout},
    {"CronJob", "cj", KindRole::Rollout},
    {"Rollout", "", KindRole::Rollout},
    {"HorizontalPodAutoscaler",
     "hpa",
     KindRole::Rollout,
     ResourceType::Autoscaler,
     ".autoscaling",
     {"autoscaling/v2", "autoscaling/v1", "autoscaling/v2beta2", "autoscaling/v2beta1"},
     readShared<readAutoscaler>,
     std::nullopt},
    {"PriorityClass",
     "pc",
     KindRole::Rollout,
     ResourceType::PriorityClass,
     ".scheduling.k8s.io",
     {"scheduling.k8s.io/v1", "scheduling.k8s.io/v1beta1"},
     readShared<readPriorityClass>,
     std::nullopt},
    {"Secret", "", KindRole::Harmless},
    {"ServiceAccount", "sa", KindRole::Harmless},
    {"Role", "", KindRole::Harmless},
    {"RoleBinding", "", KindRole::Harmless},
    {"ClusterRole", "", KindRole::Harmless},
    {"ClusterRoleBinding", "", KindRole::Harmless},
    {"CustomResourceDefinition", "crd", KindRole::Harmless},
    {"IngressClass", "", KindRole::Harmless},
    {"Event", "ev", KindRole::Harmless, ResourceType::Event},
    {"Lease", "", KindRole::Harmless},
    {"ControllerRevision", "", KindRole::Harmless, ResourceType::ControllerRevision, ".apps"},
    {"ServiceMonitor", "", KindRole::Harmless},
    {"PodMonitor", "", KindRole::Harmless},
    {"PrometheusRule", "", KindRole::Harmless},
    {"MutatingWebhookConfiguration", "", KindRole::Webhook},
    {"ValidatingWebhookConfiguration", "", KindRole::Webhook},
    {"MutatingAdmissionPolicy", "", KindRole::Webhook},
    {"ValidatingAdmissionPolicy", "", KindRole::Webhook},
    {"NodePool", "", KindRole::NodeAutoscaler},
    {"Provisioner", "", KindRole::NodeAutoscaler},
    {"ComputeClass", "", KindRole::NodeAutoscaler},
    {"ClusterAutoscaler", "", KindRole::NodeAutoscaler},
    {"MachineAutoscaler", "", KindRole::NodeAutoscaler},
    {"Endpoints", "ep", KindRole::Other, ResourceType::Endpoints},
    {"EndpointSlice", "", KindRole::Other, ResourceType::EndpointSlice, ".discovery.k8s.io"},
    {"Ingress", "ing", KindRole::Other},
    {"NetworkPolicy", "netpol", KindRole::Other},
    {"PersistentVolume",
     "pv",
     KindRole::Rollout,
     ResourceType::Volume,
     "",
     {"v1"},
     readShared<readVolume>,
     std::nullopt},
    {"StorageClass", "sc", KindRole::Other},
});

static_assert(std::ranges::count_if(kindTable,
                                    [](const ApiKind& kind) {
                                        return !kind.versions.front().empty();
                                    }) +
                      1 ==
                  std::variant_size_v<Object>,
              "each type of Object but OtherObject needs a row with its versions and reader");

std::optional<Object> readAnyKind(const FieldReader& root)
{
    if (!root.required().expectMap() || !expectValue(root["kind"]) || !root["kind"].string()) {
        return std::nullopt;
    }
    const ApiKind& kind = kindNamed(root.value()["kind"].text());
    const FieldReader versionField = root["apiVersion"];
    const std::string& version = versionField.value().text();
    const bool isKnownVersion = !version.empty() && std::ranges::count(kind.versions, version) > 0;
    if (!kind.nameRule && isKnownVersion) {
        return kind.read(root, uncheckedMetadata(root.value()));
    }
    // A group with a domain belongs to an extension, even if the kind is familiar: Knative has a
    // Service.
    if (kind.read == nullptr || !kind.nameRule || version.find('.') != std::string::npos) {
        return std::make_shared<const OtherObject>(
            OtherObject{uncheckedMetadata(root.value()), root.value()});
    }
    const std::string rule = fmt::format("a {} is in {}", kind.name, kind.versions.front());
    if (!expectValue(versionField, rule)) {
        return std::nullopt;
    }
    if (!isKnownVersion) {
        reportInvalid(versionField, rule);
        return std::nullopt;
    }
    return kind.read(root, readMetadata(root["metadata"], *kind.nameRule));
}

} // namespace

std::string ApiKind::singular() const
{
    return lowerCase(name);
}

std::string ApiKind::plural() const
{
    const std::string word = singular();
    return word.ends_with('y')    ? word.substr(0, word.size() - 1) + "ies"
           : word.ends_with("ss") ? word + "es"
                                  : word + (word.ends_with('s') ? "" : "s");
}

bool ApiKind::isCalled(std::string_view word) const
{
    const std::string given = lowerCase(word.substr(0, word.find('.')));
    return given == singular() || given == plural() || (given == "crds" && shortName == "crd") ||
           (!shortName.empty() && given == shortName);
}

bool ApiKind::isWorkload() const
{
    return type == ResourceType::Deployment || type == ResourceType::StatefulSet ||
           type == ResourceType::DaemonSet;
}

std::span<const ApiKind> apiKinds()
{
    return kindTable;
}

const ApiKind& kindOf(ResourceType type)
{
    const auto* found = std::ranges::find(kindTable, std::optional(type), &ApiKind::type);
    assert(found != kindTable.end());
    return *found;
}

const ApiKind& kindNamed(std::string_view name)
{
    static constexpr ApiKind unknown{};
    const auto* found = std::ranges::find(kindTable, name, &ApiKind::name);
    return found == kindTable.end() ? unknown : *found;
}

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
