#include "model/kubernetes/api/left_out_fields.h"

#include "model/base/overloaded.h"
#include "model/base/text.h"
#include "model/kubernetes/api/pre_stop.h"
#include "model/kubernetes/api/validation.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <set>

namespace rollscope::kubernetes {
namespace {

namespace features {

using enum UnsimulatedFeature::Affects;

constexpr std::string_view removeIt = "For a verdict, remove it from a copy of the input.";

constexpr UnsimulatedFeature detail{};
/// Used for a field that is in none of the lists below.
constexpr UnsimulatedFeature unlisted{
    OwnPods, "It may change whether Pods start, or when they stop.", removeIt};
constexpr UnsimulatedFeature scheduler{
    Room, "Another scheduler may place Pods differently, or not at all.",
    "For a verdict on the default scheduler, remove the field."};
constexpr UnsimulatedFeature runtimeClass{
    Room, "A RuntimeClass may add overhead to each Pod and limit its nodes.",
    "For a verdict, put the class's overhead and nodeSelector in the template in its place."};
constexpr UnsimulatedFeature injectedGate{
    OwnPods, "A webhook adds a readiness gate to each Pod, which is not Ready until that passes.",
    "For a verdict, write the gate into readinessGates instead, and state its delay under gates."};
constexpr UnsimulatedFeature deviceClaim{
    OwnPods, "A Pod stays Pending until the devices that it claims are free.",
    "For a verdict, request the devices under resources.limits, as nvidia.com/gpu: 1 does."};
constexpr UnsimulatedFeature postStart{
    OwnPods,
    "The hook does not say how long it takes. Its container is not Ready until it returns, and is "
    "killed if it fails.",
    "For a verdict, replace it with a sleep of its length."};
constexpr UnsimulatedFeature attachedDisk{
    OwnPods, "A disk that attaches to one node at a time can keep a new Pod from starting.",
    "For a verdict, mount it through a PersistentVolumeClaim, and give that claim."};
constexpr UnsimulatedFeature notReadyEndpoints{
    OwnPods, "The Service also sends requests to Pods that are not Ready.", removeIt};
constexpr UnsimulatedFeature beingDeleted{OwnPods, "The object is being deleted.", removeIt};
constexpr UnsimulatedFeature injection{
    Room, "A webhook adds containers to each Pod, with their own requests, start and shutdown.",
    "For a verdict, write those containers into the template and turn injection off."};
constexpr UnsimulatedFeature queue{
    Room, "Pods wait until a queue admits them or their whole group fits.", removeIt};
constexpr UnsimulatedFeature extraNetwork{
    OwnPods, "A Pod starts only once its extra networks are attached.", removeIt};
constexpr UnsimulatedFeature podSecurity{
    OwnPods, "The API server refuses Pods that break the namespace's Pod Security Standard.",
    "For a verdict, check with kubectl apply --dry-run=server, then leave the Namespace out."};
constexpr UnsimulatedFeature namespacePlacement{
    Room, "The API server adds it to each new Pod of the namespace.",
    "For a verdict, write it into the template and leave the Namespace out."};
constexpr UnsimulatedFeature unhealthyNode{OwnPods,
                                           "Kubernetes would taint a node in this condition.",
                                           "For a verdict, add that taint or leave the node out."};
constexpr UnsimulatedFeature autoscaledNode{
    PendingPods,
    "A node autoscaler may add a node for a Pod that finds no room. The run adds them only to a "
    "group with maxCount and provisionSeconds.",
    "For a verdict, describe the node group under nodes in a scenario, or remove the label."};

} // namespace features

struct UnsimulatedKey {
    std::string_view key;
    const UnsimulatedFeature* feature = &features::detail;
    std::string_view usual; ///< the value that the simulator assumes, which needs no note
};

/// The fields of one API type.
struct FieldLists {
    std::set<std::string_view> simulated;
    std::set<std::string_view> harmless; ///< they cannot affect a rollout
    std::vector<UnsimulatedKey> leftOut; ///< any other field is omissions::unlisted
};

const FieldLists metadataFields{{"name", "namespace", "labels", "annotations", "ownerReferences"},
                                {"generateName", "uid", "resourceVersion", "generation",
                                 "creationTimestamp", "managedFields", "selfLink", "finalizers",
                                 "deletionGracePeriodSeconds"},
                                {{"deletionTimestamp", &features::beingDeleted}}};

const FieldLists templateMetadataFields{{"labels", "annotations"},
                                        {"name", "namespace", "generateName", "creationTimestamp"}};

const FieldLists deploymentFields{{"replicas", "selector", "template", "strategy",
                                   "minReadySeconds", "progressDeadlineSeconds",
                                   "revisionHistoryLimit", "paused"}};

const FieldLists statefulSetFields{{"replicas", "selector", "template", "updateStrategy",
                                    "minReadySeconds", "revisionHistoryLimit",
                                    "podManagementPolicy", "ordinals", "volumeClaimTemplates",
                                    "persistentVolumeClaimRetentionPolicy"},
                                   {"serviceName"}};

const FieldLists daemonSetFields{
    {"selector", "template", "updateStrategy", "minReadySeconds", "revisionHistoryLimit"},
    {"templateGeneration"}};

const FieldLists podFields{
    {"containers", "initContainers", "volumes", "nodeName", "nodeSelector", "affinity",
     "tolerations", "topologySpreadConstraints", "terminationGracePeriodSeconds", "hostNetwork",
     "overhead", "priorityClassName", "priority", "preemptionPolicy", "schedulingGates",
     "resources", "readinessGates"},
    {"securityContext", "serviceAccountName", "serviceAccount", "automountServiceAccountToken",
     "imagePullSecrets", "dnsPolicy", "dnsConfig", "hostAliases", "hostname", "hostnameOverride",
     "subdomain", "setHostnameAsFQDN", "enableServiceLinks", "hostPID", "hostIPC", "hostUsers",
     "shareProcessNamespace", "ephemeralContainers"},
    {{"schedulerName", &features::scheduler, "default-scheduler"},
     {"runtimeClassName", &features::runtimeClass},
     {"resourceClaims", &features::deviceClaim},
     {"restartPolicy", &features::detail, "Always"},
     {"os"}}};

const FieldLists containerFields{{"name", "image", "resources", "ports", "env", "envFrom",
                                  "lifecycle", "startupProbe", "readinessProbe", "livenessProbe"},
                                 {"command", "args", "workingDir", "volumeMounts", "volumeDevices",
                                  "securityContext", "terminationMessagePath",
                                  "terminationMessagePolicy", "stdin", "stdinOnce", "tty",
                                  "resizePolicy", "imagePullPolicy"},
                                 {{"restartPolicy", &features::unlisted, "Always"}}};

/// `claims` only refers to the Pod's resourceClaims, which have a note.
const FieldLists resourceFields{{"requests", "limits"}, {"claims"}};

const FieldLists lifecycleFields{
    {"preStop"},
    {},
    {{"postStart", &features::postStart}, {"stopSignal", &features::detail, "SIGTERM"}}};

const FieldLists probeFields{{"httpGet", "tcpSocket", "exec", "grpc", "initialDelaySeconds",
                              "periodSeconds", "timeoutSeconds", "successThreshold",
                              "failureThreshold", "terminationGracePeriodSeconds"}};

const FieldLists volumeFields{{"name", "persistentVolumeClaim"},
                              {"emptyDir", "configMap", "secret", "projected", "downwardAPI"},
                              {{"hostPath"},
                               {"nfs"},
                               {"csi"},
                               {"image"},
                               {"ephemeral"},
                               {"azureFile"},
                               {"cephfs"},
                               {"awsElasticBlockStore", &features::attachedDisk},
                               {"gcePersistentDisk", &features::attachedDisk},
                               {"azureDisk", &features::attachedDisk},
                               {"cinder", &features::attachedDisk},
                               {"vsphereVolume", &features::attachedDisk},
                               {"rbd", &features::attachedDisk},
                               {"iscsi", &features::attachedDisk}}};

const FieldLists serviceFields{
    {"selector", "ports"},
    {"type", "clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "externalIPs",
     "externalName", "loadBalancerIP", "loadBalancerClass", "loadBalancerSourceRanges",
     "allocateLoadBalancerNodePorts", "healthCheckNodePort", "sessionAffinityConfig"},
    {{"publishNotReadyAddresses", &features::notReadyEndpoints, "false"},
     {"sessionAffinity", &features::detail, "None"},
     {"externalTrafficPolicy", &features::detail, "Cluster"},
     {"internalTrafficPolicy", &features::detail, "Cluster"},
     {"trafficDistribution"}}};

const FieldLists claimFields{
    {"accessModes", "volumeName"},
    {"resources", "storageClassName", "volumeMode", "volumeAttributesClassName"},
    {{"selector"}, {"dataSource"}, {"dataSourceRef"}}};

const FieldLists nodeSpecFields{{"taints", "unschedulable"},
                                {"podCIDR", "podCIDRs", "providerID", "externalID"}};
const FieldLists limitRangeFields{{"limits"}};
const FieldLists autoscalerFields{{"scaleTargetRef", "minReplicas", "maxReplicas", "metrics",
                                   "behavior", "targetCPUUtilizationPercentage"}};
const FieldLists quotaFields{{"hard", "scopes", "scopeSelector"}};
const FieldLists budgetFields{
    {"selector", "minAvailable", "maxUnavailable", "unhealthyPodEvictionPolicy"}};

/// The fields of an object's `spec`. Null if it has none, or if it is searched in another way.
const FieldLists* specFieldsOf(const Object& object)
{
    const Overloaded fieldsOf{
        [](const Deployment&) { return &deploymentFields; },
        [](const StatefulSet&) { return &statefulSetFields; },
        [](const DaemonSet&) { return &daemonSetFields; },
        [](const Service&) { return &serviceFields; },
        [](const VolumeClaim&) { return &claimFields; },
        [](const Node&) { return &nodeSpecFields; },
        [](const LimitRange&) { return &limitRangeFields; },
        [](const Autoscaler&) { return &autoscalerFields; },
        [](const ResourceQuota&) { return &quotaFields; },
        [](const DisruptionBudget&) { return &budgetFields; },
        [](const AnyOf<BarePod, ConfigMap, PersistentVolume, PriorityClass, OtherObject> auto&)
            -> const FieldLists* { return nullptr; },
    };
    return std::visit([&](const auto& typed) { return fieldsOf(*typed); }, object);
}

bool turnsOff(std::string_view value)
{
    return value.empty() || value == "false" || value == "disabled" || value == "privileged";
}

/// Whether a label or an annotation asks a webhook for a sidecar, as those of Istio, Linkerd,
/// Consul, Kuma, Vault, OpenTelemetry and Dapr do.
bool asksForSidecar(std::string_view key)
{
    const std::string_view name = key.substr(key.rfind('/') + 1);
    return name.ends_with("inject") || name.ends_with("injection") ||
           (name.starts_with("inject-") && key.find("opentelemetry.io/") != key.npos) ||
           key == "istio.io/rev" || key == "dapr.io/enabled" || key == "gke-gcsfuse/volumes";
}

/// The feature behind a label or annotation key, or null if the key has no known effect.
const UnsimulatedFeature* featureOfKey(std::string_view key)
{
    static const std::vector<UnsimulatedKey> keys{
        {"elbv2.k8s.aws/pod-readiness-gate-inject", &features::injectedGate},
        {"kueue.x-k8s.io/queue-name", &features::queue},
        {"scheduling.k8s.io/group-name", &features::queue},
        {"scheduling.x-k8s.io/pod-group", &features::queue},
        {"k8s.v1.cni.cncf.io/networks", &features::extraNetwork},
        {"pod-security.kubernetes.io/enforce", &features::podSecurity},
        {"scheduler.alpha.kubernetes.io/node-selector", &features::namespacePlacement},
        {"scheduler.alpha.kubernetes.io/defaultTolerations", &features::namespacePlacement},
        {"openshift.io/node-selector", &features::namespacePlacement},
        {"karpenter.sh/nodepool", &features::autoscaledNode},
        {"service.kubernetes.io/topology-mode"},
        {"cloud.google.com/neg"},
        {"reloader.stakater.com/auto"},
        {"configmap.reloader.stakater.com/reload"},
        {"secret.reloader.stakater.com/reload"},
        {"argocd.argoproj.io/hook"},
        {"argocd.argoproj.io/sync-wave"},
    };
    if (const auto found = std::ranges::find(keys, key, &UnsimulatedKey::key);
        found != keys.end()) {
        return found->feature;
    }
    return asksForSidecar(key) ? &features::injection : nullptr;
}

bool isBlankValue(const Value& value)
{
    return value.isMap()    ? value.members().empty()
           : value.isList() ? value.items().empty()
                            : value.text().empty();
}

class UnsimulatedFieldFinder {
public:
    explicit UnsimulatedFieldFinder(const Object& object) : m_object(object) {}

    std::vector<UnsimulatedField> run()
    {
        const Value& tree = treeOf(m_object);
        const std::string& kind = kindOf(m_object);
        if (std::holds_alternative<std::shared_ptr<const OtherObject>>(m_object)) {
            if (kind == "Namespace") {
                searchKeys(tree["metadata"], "metadata");
            }
            return std::move(m_found);
        }
        search(tree["metadata"], "metadata", metadataFields);
        if (const FieldLists* fields = specFieldsOf(m_object)) {
            search(tree["spec"], "spec", *fields);
        }
        if (kind == "Pod") {
            searchPod(tree, "");
        } else {
            searchKeys(tree["metadata"], "metadata", false);
        }
        if (workloadIn(m_object)) {
            const Value& pod = tree.at({"spec", "template"});
            search(pod["metadata"], "spec.template.metadata", templateMetadataFields);
            searchPod(pod, "spec.template.");
        }
        if (const auto* node = std::get_if<std::shared_ptr<const Node>>(&m_object)) {
            searchConditions(**node);
        }
        return std::move(m_found);
    }

private:
    void searchPod(const Value& pod, const std::string& prefix)
    {
        const Value& spec = pod["spec"];
        searchKeys(pod["metadata"], prefix + "metadata", !refusesInjection(pod["metadata"]));
        search(spec, prefix + "spec", podFields);
        forEachItem(spec["volumes"], prefix + "spec.volumes",
                    [&](const Value& volume, const std::string& path) {
                        search(volume, path, volumeFields);
                    });
        for (const char* list : {"initContainers", "containers"}) {
            forEachItem(spec[list], prefix + "spec." + list,
                        std::bind_front(&UnsimulatedFieldFinder::searchContainer, this));
        }
    }

    void searchContainer(const Value& container, const std::string& path)
    {
        search(container, path, containerFields);
        search(container["resources"], path + ".resources", resourceFields);
        const Value& hooks = container["lifecycle"];
        search(statedHookLength(hooks["postStart"]) ? hooks.with("postStart", Value()) : hooks,
               path + ".lifecycle", lifecycleFields);
        for (const char* probe : {"startupProbe", "readinessProbe", "livenessProbe"}) {
            search(container[probe], path + '.' + probe, probeFields);
        }
        if (const Value& policy = container["imagePullPolicy"]; policy.text() == "Never") {
            m_found.push_back({&features::detail,
                               "imagePullPolicy: Never",
                               {path + ".imagePullPolicy", policy.place()}});
        }
    }

    /// In a dump, a node that is not healthy has the taints that follow from it.
    void searchConditions(const Node& node)
    {
        const bool isTainted = std::ranges::any_of(node.taints, [](const Taint& taint) {
            return taint.key.starts_with("node.kubernetes.io/");
        });
        for (const Value& condition : node.tree.at({"status", "conditions"}).items()) {
            const std::string& type = condition["type"].text();
            const bool holds = condition["status"].text() == "True";
            const bool isBad = type == "Ready" ? !holds
                                               : holds && (type.ends_with("Pressure") ||
                                                           type == "NetworkUnavailable");
            if (isBad && !isTainted) {
                m_found.push_back({&features::unhealthyNode,
                                   "the condition " + excerpt(type),
                                   {"status.conditions", condition.place()}});
            }
        }
    }

    static void forEachItem(const Value& list, const std::string& path,
                            const std::function<void(const Value&, const std::string&)>& visit)
    {
        for (std::size_t index = 0; index < list.items().size(); ++index) {
            visit(list.items()[index], fmt::format("{}[{}]", path, index));
        }
    }

    void search(const Value& map, const std::string& path, const FieldLists& fields)
    {
        for (const auto& [key, value, keyPlace] : map.members()) {
            if (fields.simulated.contains(key) || fields.harmless.contains(key) ||
                isBlankValue(value)) {
                continue;
            }
            const Field field{path + '.' + excerpt(key),
                              keyPlace.source ? keyPlace : value.place()};
            const auto known = std::ranges::find(fields.leftOut, key, &UnsimulatedKey::key);
            if (known == fields.leftOut.end()) {
                if (isApiField(field.path)) {
                    m_found.push_back({&features::unlisted, excerpt(key), field});
                }
            } else if (known->usual.empty() || value.text() != known->usual) {
                m_found.push_back({known->feature, key, field});
            }
        }
    }

    void searchKeys(const Value& metadata, const std::string& path, bool isInjectable = true)
    {
        for (const std::string_view noun : {"label", "annotation"}) {
            const std::string list = fmt::format("{}s", noun);
            for (const auto& [key, value, keyPlace] : metadata[list].members()) {
                const UnsimulatedFeature* feature = featureOfKey(key);
                if (feature != nullptr && !turnsOff(value.text()) &&
                    (isInjectable || feature != &features::injection)) {
                    m_found.push_back({feature,
                                       fmt::format("the {} {}", noun, excerpt(key)),
                                       {fmt::format("{}.{}", path, list), keyPlace}});
                }
            }
        }
    }

    bool isApiField(const std::string& path)
    {
        if (!m_unknown) {
            const std::vector<std::string> paths = unknownFields(treeOf(m_object));
            m_unknown.emplace(paths.begin(), paths.end());
        }
        return !m_unknown->contains(path);
    }

    const Object& m_object;
    std::optional<std::set<std::string>> m_unknown;
    std::vector<UnsimulatedField> m_found;
};

} // namespace

std::vector<UnsimulatedField> unsimulatedFields(const Object& object)
{
    return UnsimulatedFieldFinder(object).run();
}

bool refusesInjection(const Value& podMetadata)
{
    bool refuses = false;
    for (const char* list : {"labels", "annotations"}) {
        for (const Member& member : podMetadata[list].members()) {
            if (!asksForSidecar(member.key) || member.key == "istio.io/rev") {
                continue;
            }
            if (!turnsOff(member.value.text())) {
                return false;
            }
            refuses = true;
        }
    }
    return refuses;
}

const UnsimulatedFeature& sidecarInjection()
{
    return features::injection;
}

} // namespace rollscope::kubernetes
