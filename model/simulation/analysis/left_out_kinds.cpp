#include "model/simulation/analysis/left_out_kinds.h"

#include "model/input/starting_objects.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/cluster/cpu_usage.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

namespace rollscope::simulation {
namespace {

constexpr UnsimulatedFeature replicaAutoscaler{
    .effect = "An autoscaler may change the number of replicas during the rollout.",
    .remedy = "For a verdict at one size, such as the largest, make its minimum and maximum equal "
              "to the workload's replicas."};
constexpr UnsimulatedFeature unknownCpuUsage{
    .effect = "The run holds the replicas, which a real autoscaler may change during the rollout.",
    .remedy = "For a verdict, state the CPU with load or traffic.requestCpuSeconds in a scenario, "
              "or make the autoscaler's minimum and maximum equal."};
constexpr UnsimulatedFeature onlyStartCpu{
    .effect = "Only start-up CPU is stated, so the run takes the Pods to be idle after it.",
    .remedy = unknownCpuUsage.remedy};
constexpr UnsimulatedFeature otherMetric{
    .effect = "The run holds the replicas, unless a CPU utilization target asks for more.",
    .remedy = "For a verdict, keep only a CPU utilization target and state the load in a scenario, "
              "or make the autoscaler's minimum and maximum equal."};
constexpr UnsimulatedFeature replicasOutOfBounds{
    .effect = "The run leaves the workload's replicas outside its bounds, as an apply does that "
              "sets or drops spec.replicas. A real autoscaler would scale back within about 15 s.",
    .remedy = "For a verdict, make its minimum and maximum equal, and leave spec.replicas out of "
              "both the old and the new manifest."};
constexpr UnsimulatedFeature verticalAutoscaler{
    .effect = "It may change what new Pods request, and evict running ones.",
    .remedy = "For a verdict, write its recommendation into the template and set updateMode to "
              "\"Off\"."};
constexpr UnsimulatedFeature otherController{
    .effect = "Its controller may scale or replace the workload's Pods in its own way.",
    .remedy = "For a verdict on the workload alone, leave it out."};
constexpr UnsimulatedFeature nodeAutoscaler{
    .effect = "A node autoscaler may add or remove nodes. The run adds them only to a group with "
              "maxCount and provisionSeconds.",
    .remedy =
        "For a verdict, leave it out, and describe its node groups under nodes in a scenario."};
constexpr UnsimulatedFeature admissionControl{
    .effect = "Admission control may change or refuse the workload or its Pods.",
    .remedy = "For a verdict, write any changes that it makes into the template, and leave it "
              "out."};
constexpr UnsimulatedFeature otherWorkload{
    .effect = "Such Pods would use the same nodes or quota as the rollout.",
    .remedy = "For a verdict, add the running Pods (kubectl get pods -A -o yaml), or leave out "
              "what will not run during the rollout."};
constexpr UnsimulatedFeature changedWorkload{
    .effect = "The release changes it, and its rollout may stall or cause an outage.",
    .remedy = "For a verdict on the rest, leave it out of the release."};
constexpr UnsimulatedFeature changedNetworkPolicy{
    .effect = "The release changes it, and it may block requests to the Pods.",
    .remedy = "For a verdict on the rollout alone, leave it out of the release."};
constexpr UnsimulatedFeature volumeTopology{
    .effect = "A Pod can only run on the nodes that can reach its volumes.",
    .remedy = "For a verdict, give your nodes, and bind each claim to a volume with volumeName."};

std::string_view apiGroupOf(const Value& tree)
{
    const std::string_view version = tree["apiVersion"].text();
    const std::size_t slash = version.find('/');
    return slash == std::string_view::npos ? "" : version.substr(0, slash);
}

/// The first map at or under `value` that passes the test; absent if none does.
template <typename Test>
const Value& firstMapWhere(const Value& value, const Test& test)
{
    static const Value absent;
    if (value.isMap() && test(value)) {
        return value; // NOLINT(bugprone-return-const-ref-from-parameter): callers own the tree
    }
    for (const Value& item : value.items()) {
        if (const Value& found = firstMapWhere(item, test); found.isSet()) {
            return found;
        }
    }
    for (const Member& member : value.members()) {
        if (const Value& found = firstMapWhere(member.value, test); found.isSet()) {
            return found;
        }
    }
    return absent;
}

/// Whether some rule of a webhook or an admission policy covers what a rollout writes.
bool coversRollouts(const Value& tree)
{
    using Names = std::set<std::string_view>;
    static const Names groups{"", "apps", "*"};
    static const Names resources{"pods",        "deployments", "statefulsets", "daemonsets",
                                 "replicasets", "*",           "*/*"};
    const auto hasAny = [](const Value& list, const Names& names) {
        return std::ranges::any_of(list.items(),
                                   [&](const Value& item) { return names.contains(item.text()); });
    };
    return firstMapWhere(tree,
                         [&](const Value& rule) {
                             return hasAny(rule["resources"], resources) &&
                                    hasAny(rule["apiGroups"], groups);
                         })
        .isSet();
}

bool isPolicyOfExtension(const Value& tree)
{
    const std::string_view group = apiGroupOf(tree);
    return (group.ends_with("kyverno.io") && tree["kind"].text().ends_with("Policy")) ||
           group == "constraints.gatekeeper.sh" || group == "mutations.gatekeeper.sh";
}

bool runsNodeAutoscaler(const WorkloadObject& workload)
{
    const std::string& image = workload.podTemplate->mainContainer().image;
    return image.find("/cluster-autoscaler") != std::string::npos ||
           image.find("karpenter/controller") != std::string::npos;
}

/// Scaled to zero, suspended or finished.
bool wantsNoPods(const Value& tree)
{
    const Value& spec = tree["spec"];
    const Value& status = tree["status"];
    return spec["replicas"].text() == "0" || spec["suspend"].asBool() ||
           status["desiredNumberScheduled"].text() == "0" ||
           (tree["kind"].text() == "Job" && !status["active"].isSet() &&
            (status["succeeded"].isSet() || status["failed"].isSet()));
}

class KindClassifier {
public:
    explicit KindClassifier(const RunScope& scope) : m_scope(scope)
    {
        for (const Object& object : scope.objects()) {
            const Value& owners = treeOf(object).at({"metadata", "ownerReferences"});
            if (!owners.isSet() ||
                (kindOf(object) != "Pod" && !podTemplateIn(treeOf(object)).isSet())) {
                continue;
            }
            for (const Value& owner : owners.items()) {
                m_owners.insert(fmt::format("{} {}/{}", owner["kind"].text(),
                                            metadataOf(object).namespaceName,
                                            owner["name"].text()));
            }
        }
    }

    /// Why the object could change the result. Null if it could not; nothing if it needs no note.
    std::optional<const UnsimulatedFeature*> classify(const Object& object, bool isWritten) const
    {
        if (const auto workload = workloadIn(object)) {
            const bool acts = runsNodeAutoscaler(*workload) && !m_scope.affectsUnderTest(object);
            return acts ? std::optional(&nodeAutoscaler) : std::nullopt;
        }
        if (const auto* autoscaler = std::get_if<std::shared_ptr<const Autoscaler>>(&object)) {
            return classifyAutoscaler(**autoscaler);
        }
        if (const auto* volume = std::get_if<std::shared_ptr<const PersistentVolume>>(&object)) {
            return limitsNodes(**volume) ? std::optional(&volumeTopology) : std::nullopt;
        }
        if (std::holds_alternative<std::shared_ptr<const PriorityClass>>(object)) {
            return std::nullopt;
        }
        const Value& tree = treeOf(object);
        const std::string& kind = kindOf(object);
        const bool isCustom = apiGroupOf(tree).find('.') != std::string_view::npos;
        const ApiKind& known = kindNamed(kind);
        if ((known.isSimulated() && !known.isWorkload() && !isCustom) ||
            known.role == KindRole::Harmless) {
            return std::nullopt;
        }
        if (known.role == KindRole::Webhook) {
            return coversRollouts(tree) ? std::optional(&admissionControl) : std::nullopt;
        }
        for (const char* key : {"scaleTargetRef", "targetRef", "workloadRef"}) {
            const Value& target = tree.at({"spec", key});
            if (kindNamed(target["kind"].text()).isWorkload() ||
                (target["name"].isSet() && !target["kind"].isSet())) {
                return classifyController(object, namespaceOf(tree) + '/' + target["name"].text());
            }
        }
        if (isPolicyOfExtension(tree)) {
            return &admissionControl;
        }
        if (known.role == KindRole::NodeAutoscaler) {
            return &nodeAutoscaler;
        }
        if (kind == "StorageClass") {
            return !tree["allowedTopologies"].items().empty() && m_scope.mayUseVolume("")
                       ? &volumeTopology
                       : nullptr;
        }
        if (takesRoom(object, isWritten)) {
            return &otherWorkload;
        }
        if (isWritten && kind.ends_with("NetworkPolicy")) {
            return &changedNetworkPolicy;
        }
        const bool rollsOut = isWritten && !kind.ends_with("Job") && !wantsNoPods(tree) &&
                              podTemplateIn(tree).isSet();
        return rollsOut ? &changedWorkload : nullptr;
    }

private:
    std::optional<const UnsimulatedFeature*> classifyAutoscaler(const Autoscaler& autoscaler) const
    {
        const std::string& space = autoscaler.meta.namespaceName;
        const Workload* workload = m_scope.lastFrame().findTarget(autoscaler);
        if (workload == nullptr) {
            return nullptr;
        }
        if (autoscaler.minReplicas == autoscaler.maxReplicas ||
            (autoscaler.otherMetrics.empty() &&
             CpuUsage::isDemandKnown(m_scope.lastFrame(), *workload))) {
            return std::nullopt;
        }
        if (!scalingMatters(space + '/' + autoscaler.target)) {
            return nullptr;
        }
        if (!autoscaler.otherMetrics.empty()) {
            return &otherMetric;
        }
        return CpuUsage::isKnown(m_scope.lastFrame(), *workload) ? &onlyStartCpu : &unknownCpuUsage;
    }

    bool scalingMatters(const std::string& target) const
    {
        return m_scope.isUnderTest(target) ||
               std::ranges::any_of(m_scope.versionsOf(target), [&](const WorkloadObject* each) {
                   const Value& pod = each->podTemplate->tree["spec"];
                   return requestsResources(pod) &&
                          m_scope.sharesRoom(pod, each->meta.namespaceName);
               });
    }

    /// For an object that names a workload as its target.
    std::optional<const UnsimulatedFeature*> classifyController(const Object& object,
                                                                const std::string& target) const
    {
        const std::string& kind = kindOf(object);
        const Value& spec = treeOf(object)["spec"];
        const auto versions = m_scope.versionsOf(target);
        const bool scales = kind == "ScaledObject" || kind == "HorizontalPodAutoscaler";
        const auto isFixedSize = [&](const WorkloadObject* version) {
            const auto bounds = autoscalerBoundsOf(*version, {object});
            return bounds && bounds->least == version->replicas &&
                   bounds->most == version->replicas;
        };
        if (!versions.empty() && std::ranges::all_of(versions, isFixedSize)) {
            return std::nullopt;
        }
        if (!scalingMatters(target) || spec.at({"updatePolicy", "updateMode"}).text() == "Off") {
            return nullptr;
        }
        if (!scales) {
            return kind == "VerticalPodAutoscaler" ? &verticalAutoscaler : &otherController;
        }
        const auto isOutOfBounds = [&](const WorkloadObject* version) {
            const auto bounds = autoscalerBoundsOf(*version, {object});
            return bounds && bounds->clamp(version->replicas) != version->replicas;
        };
        return versions.size() > 1 && !isOutOfBounds(versions.front()) &&
                       isOutOfBounds(versions.back())
                   ? &replicasOutOfBounds
                   : &replicaAutoscaler;
    }

    /// Whether a volume limits the nodes in a way that the scheduler here does not see: on
    /// generated nodes, or because a claim that names no volume may be bound to it.
    bool limitsNodes(const PersistentVolume& volume) const
    {
        const Track& track = m_scope.track();
        const bool isGenerated = track.nodesAreGenerated || track.onlyGpusAreGiven;
        return (!volume.nodeAffinity.empty() || volume.meta.labels.contains(zoneLabel) ||
                volume.meta.labels.contains("failure-domain.beta.kubernetes.io/zone")) &&
               (isGenerated ? m_scope.mayUseVolume(volume.meta.name)
                            : volume.claim.empty() && m_scope.mayUseVolume(""));
    }

    /// Whether it would create Pods that the run lacks, on nodes or in a quota that the rollout
    /// uses.
    bool takesRoom(const Object& object, bool isWritten) const
    {
        const Value& tree = treeOf(object);
        const std::string& kind = kindOf(object);
        const Metadata& meta = metadataOf(object);
        const bool hasItsPods =
            !isWritten && kind != "CronJob" && m_owners.contains(kind + ' ' + qualifiedName(meta));
        if (hasItsPods || wantsNoPods(tree)) {
            return false;
        }
        if (const Value& pod = podTemplateIn(tree)["spec"]; pod.isSet()) {
            return (!kind.ends_with("Job") || requestsResources(pod)) &&
                   m_scope.sharesRoom(pod, meta.namespaceName);
        }
        // A custom resource may have no Pod template, but still give replicas or resources.
        const Value& sized = firstMapWhere(tree["spec"], [](const Value& map) {
            return map["replicas"].isNumber() || map["instances"].isNumber() ||
                   requestsResources(map);
        });
        return sized.isSet() && m_scope.sharesRoom(sized, meta.namespaceName);
    }

    const RunScope& m_scope;
    std::set<std::string> m_owners; ///< "DaemonSet kube-system/proxy", if it owns a given object
};

/// Names the first metric of an autoscaler that is not computed.
std::string otherMetricText(const Autoscaler& autoscaler)
{
    const std::string& name = autoscaler.otherMetrics.front();
    const auto metrics = autoscaler.tree.at({"spec", "metrics"}).items();
    if (metrics.empty()) {
        return "The metrics annotation";
    }
    if (name != cpuResource) {
        return "The metric " + name;
    }
    const bool isOfContainer = std::ranges::any_of(metrics, [](const Value& metric) {
        return metric["containerResource"]["name"].text() == cpuResource;
    });
    return isOfContainer ? "The per-container CPU target" : "The absolute CPU target";
}

} // namespace

std::vector<LeftOutObject> leftOutObjects(const RunScope& scope)
{
    const KindClassifier classify(scope);
    const std::size_t firstWritten = scope.starting().size();
    std::vector<LeftOutObject> found;
    for (std::size_t index = 0; index < scope.objects().size(); ++index) {
        const Object& object = scope.objects()[index];
        if (const auto feature = classify.classify(object, index >= firstWritten)) {
            found.push_back({&object, *feature});
            if (*feature == &unknownCpuUsage) {
                found.back().part = "The CPU usage for ";
            } else if (*feature == &otherMetric) {
                found.back().part =
                    otherMetricText(*std::get<std::shared_ptr<const Autoscaler>>(object)) + " of ";
            }
        }
    }
    return found;
}

const Value& podTemplateIn(const Value& tree)
{
    return firstMapWhere(tree["spec"],
                         [](const Value& map) { return map.at({"spec", "containers"}).isList(); });
}

} // namespace rollscope::simulation
