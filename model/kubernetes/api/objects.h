#pragma once

#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/pod_template.h"

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rollscope::kubernetes {

/// A number of Pods, or a percentage of the replicas (IntOrString).
struct CountOrPercent {
    int value = 0;
    bool isPercent = false;

    int roundedUp(int total) const;
    int roundedDown(int total) const;
    /// "1" or "25%"
    std::string text() const;
    bool operator==(const CountOrPercent&) const = default;
};

enum class Strategy { RollingUpdate, Recreate, OnDelete };

std::string_view strategyName(Strategy strategy);

/// maxSurge and maxUnavailable as Pod counts; both are 0 except under RollingUpdate.
struct Bounds {
    int replicas = 0;
    int surge = 0;
    int unavailable = 0;

    /// The most Pods that a rollout may have.
    int ceiling() const { return replicas + surge; }
    /// The fewest Pods that must stay available.
    int floor() const { return replicas - unavailable; }
    bool operator==(const Bounds&) const = default;
};

/// The limits of a rolling update, as written.
struct RollingUpdate {
    CountOrPercent maxSurge;
    CountOrPercent maxUnavailable;
};

/// An object of any kind whose controller runs Pods from a template, and replaces them when that
/// changes.
struct WorkloadObject {
    Metadata meta;
    int replicas = 1; ///< of a kind that is not scalable, what its controller last counted
    Strategy strategy = Strategy::RollingUpdate;
    Selector selector;
    std::shared_ptr<const PodTemplate> podTemplate;
    Duration minReady = 0s;
    std::optional<Duration> progressDeadline;
    int revisionHistoryLimit = 10;
    bool paused = false;
    Value tree;         ///< with the strategy's defaults filled in, as the API server stores it
    Value unscaledTree; ///< the tree before an autoscaler changed its replicas, if one did
    Value dumpedStatus; ///< the `status` of a dump; not in the tree, and not simulated

    virtual ~WorkloadObject() = default;
    virtual std::shared_ptr<WorkloadObject> copy() const = 0;
    /// "Deployment"
    virtual std::string_view kind() const = 0;
    /// The kind that owns its Pods: its own, or "ReplicaSet".
    virtual std::string_view podOwnerKind() const { return kind(); }
    /// The key of its strategy in the spec.
    virtual std::string_view strategyKey() const { return "updateStrategy"; }
    /// Whether its spec has `replicas`.
    virtual bool isScalable() const { return true; }
    /// Nothing under another strategy, or if its kind has no such settings.
    virtual std::optional<RollingUpdate> rollingUpdate() const = 0;
    virtual Bounds bounds() const = 0;

    bool hasReplicaSets() const { return podOwnerKind() != kind(); }
    /// "RollingUpdate"
    std::string_view strategyType() const { return strategyName(strategy); }
    /// Whether every old Pod must be gone before a new one is created.
    bool recreates() const { return strategy == Strategy::Recreate; }
    /// As kubectl takes it: "deployment/api".
    std::string reference() const;
    /// Null if it is of another kind.
    template <typename Kind>
    const Kind* as() const
    {
        return dynamic_cast<const Kind*>(this);
    }
};

struct Deployment final : WorkloadObject {
    CountOrPercent maxSurge{25, true};
    CountOrPercent maxUnavailable{25, true};

    Deployment() { progressDeadline = 600s; }
    std::shared_ptr<WorkloadObject> copy() const override;
    std::string_view kind() const override { return "Deployment"; }
    std::string_view podOwnerKind() const override { return "ReplicaSet"; }
    std::string_view strategyKey() const override { return "strategy"; }
    std::optional<RollingUpdate> rollingUpdate() const override;
    /// Mirrors ResolveFenceposts and MaxUnavailable: 25% of 6 is a surge of 2 and 1 unavailable.
    Bounds bounds() const override;
};

/// For code that has only Deployments to deal with. Any other kind throws std::bad_cast.
const Deployment& asDeployment(const WorkloadObject& workload);

struct StatefulSet final : WorkloadObject {
    bool isParallel = false;      ///< podManagementPolicy
    std::optional<int> partition; ///< counted from `firstOrdinal`
    int firstOrdinal = 0;
    std::vector<Value> claimTemplates;
    bool deletesClaimsWhenScaled = false;
    bool deletesClaimsWhenDeleted = false;

    std::shared_ptr<WorkloadObject> copy() const override;
    std::string_view kind() const override { return "StatefulSet"; }
    std::optional<RollingUpdate> rollingUpdate() const override { return std::nullopt; }
    /// It updates one Pod at a time, and never has an extra one.
    Bounds bounds() const override;

    int endOrdinal() const { return firstOrdinal + replicas; }
    /// The lowest ordinal that a rolling update replaces.
    int firstUpdatedOrdinal() const;
    /// "db-2"
    std::string podName(int ordinal) const;
    /// "data-db-2"
    std::string claimName(const Value& claimTemplate, int ordinal) const;
};

struct DaemonSet final : WorkloadObject {
    CountOrPercent maxSurge{0};
    CountOrPercent maxUnavailable{1};

    DaemonSet() { replicas = 0; }
    std::shared_ptr<WorkloadObject> copy() const override;
    std::string_view kind() const override { return "DaemonSet"; }
    bool isScalable() const override { return false; }
    std::optional<RollingUpdate> rollingUpdate() const override;
    /// Mirrors updatedDesiredNodeCounts: both percentages are of the nodes, and round up.
    Bounds bounds() const override;
};

struct Node {
    Metadata meta;
    Resources allocatable; ///< always has "pods"
    std::vector<Taint> taints;
    bool unschedulable = false;
    Value tree;
};

/// A Pod that no simulated controller owns.
struct BarePod {
    Metadata meta;
    std::shared_ptr<const PodTemplate> podTemplate;
    std::string ownerKind; ///< in a dump, as "DaemonSet", or "Node" for a static Pod; else empty
    Value tree;

    /// Whether a dump shows the Pod on a node, so the API server and the kubelet have accepted it.
    bool wasAdmitted() const;
};

struct ServicePort {
    std::string name;
    int port = 0;
    std::variant<int, std::string> targetPort; ///< a number, or a container port's name
    std::string protocol = "TCP";
};

struct Service {
    Metadata meta;
    Labels selector; ///< empty selects no Pod
    std::vector<ServicePort> ports;
    bool isExternalName = false; ///< then its selector is ignored
    Value tree;
};

struct ResourceQuota {
    /// What a limit counts. Objects covers every key that is not about Pods, such as "services".
    enum class Counts { Pods, Requests, Limits, Objects };
    struct Limit {
        std::string key; ///< as written: "pods", "cpu", "requests.memory", "limits.cpu"
        Counts counts = Counts::Pods;
        std::string resource; ///< "pods" for any plain number
        Amount hard = 0;
        Amount usedByOthers = 0; ///< by Pods that a dump does not hold
    };

    Metadata meta;
    std::vector<Limit> limits; ///< in order of key
    Selector scopes;           ///< `scopes` and `scopeSelector`, with scope names for keys
    Value tree;
};

struct LimitRange {
    enum class Type { Container, Pod, Claim };
    struct Item {
        Type type = Type::Container;
        Resources min;
        Resources max;
        Resources defaultLimits;
        Resources defaultRequests;
        Resources maxRatios; ///< of limit to request, in thousandths
    };

    Metadata meta;
    std::vector<Item> items;
    Value tree;
};

struct DisruptionBudget {
    Metadata meta;
    std::optional<Selector> selector;
    std::optional<CountOrPercent> minAvailable;
    std::optional<CountOrPercent> maxUnavailable;
    Value tree;
    bool alwaysAllowsUnready = false; ///< unhealthyPodEvictionPolicy is AlwaysAllow
};

/// How fast an autoscaler may scale in one direction (HPAScalingRules).
struct ScalingRules {
    struct Policy {
        CountOrPercent change;
        Duration period = 15s;
    };
    enum class Select { Max, Min, Disabled };

    Duration window = 0s; ///< stabilizationWindowSeconds
    std::vector<Policy> policies;
    Select select = Select::Max;
};

/// A HorizontalPodAutoscaler.
struct Autoscaler {
    Metadata meta;
    /// The workload that it scales. Empty for another kind, or for bounds that are invalid.
    std::string target;
    std::string targetKind;
    int minReplicas = 1;
    int maxReplicas = 1;
    std::optional<int> targetUtilization;  ///< of CPU, in percent of the requests
    std::vector<std::string> otherMetrics; ///< their names; they are not computed
    bool hasBehavior = false;
    ScalingRules scaleUp{0s, {{{4}}, {{100, true}}}};
    ScalingRules scaleDown{300s, {{{100, true}}}};
    Value tree;
};

struct VolumeClaim {
    enum class Access { ManyNodes, OneNode, OnePod };

    Metadata meta;
    Access access = Access::OneNode;
    Value tree;
    std::string volumeName;
};

struct PersistentVolume {
    Metadata meta;
    std::vector<NodeSelectorTerm> nodeAffinity; ///< any one term is enough
    std::string claim;                          ///< claimRef, as "namespace/name"
    Value tree;
};

struct PriorityClass {
    Metadata meta;
    Priority priority;
    bool isGlobalDefault = false;
    Value tree;
};

struct ConfigMap {
    Metadata meta;
    Labels data;
    Value tree;
};

/// An object of a kind that is not simulated. It is kept so that a note can list it.
struct OtherObject {
    Metadata meta;
    Value tree;
};

using Object =
    std::variant<std::shared_ptr<const Deployment>, std::shared_ptr<const StatefulSet>,
                 std::shared_ptr<const DaemonSet>, std::shared_ptr<const Node>,
                 std::shared_ptr<const BarePod>, std::shared_ptr<const Service>,
                 std::shared_ptr<const ResourceQuota>, std::shared_ptr<const DisruptionBudget>,
                 std::shared_ptr<const VolumeClaim>, std::shared_ptr<const ConfigMap>,
                 std::shared_ptr<const LimitRange>, std::shared_ptr<const Autoscaler>,
                 std::shared_ptr<const PersistentVolume>, std::shared_ptr<const PriorityClass>,
                 std::shared_ptr<const OtherObject>>;

/// Null if the object is no workload.
std::shared_ptr<const WorkloadObject> workloadIn(const Object& object);
Object objectOf(const std::shared_ptr<const WorkloadObject>& workload);

/// A copy with only its replicas changed.
std::shared_ptr<WorkloadObject> withReplicas(const WorkloadObject& workload, int replicas);

const Metadata& metadataOf(const Object& object);
const Value& treeOf(const Object& object);
/// "Deployment", "Service"
const std::string& kindOf(const Object& object);
/// The same kind, namespace and name.
bool isSameObject(const Object& left, const Object& right);

} // namespace rollscope::kubernetes
