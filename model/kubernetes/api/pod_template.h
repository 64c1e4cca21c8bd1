#pragma once

#include "model/base/cached.h"
#include "model/base/time.h"
#include "model/base/yaml/value.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/resources.h"

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes {

enum class TaintEffect { NoSchedule, PreferNoSchedule, NoExecute };

inline constexpr auto cordonTaintKey = "node.kubernetes.io/unschedulable";
inline constexpr auto unreachableTaintKey = "node.kubernetes.io/unreachable";

inline constexpr auto notReadyTaintKey = "node.kubernetes.io/not-ready";

struct Taint {
    std::string key;
    std::string value;
    TaintEffect effect = TaintEffect::NoSchedule;

    /// "team=ml:NoSchedule"
    std::string text() const;
    bool operator==(const Taint&) const = default;
};

struct Toleration {
    std::string key;                   ///< empty: any key
    std::optional<std::string> value;  ///< nothing: operator Exists
    std::optional<TaintEffect> effect; ///< nothing: any effect
    std::optional<Duration> lasts;     ///< tolerationSeconds

    bool tolerates(const Taint& taint) const;
};

/// A term with no requirement matches no node.
struct NodeSelectorTerm {
    Selector labels; ///< matchExpressions
    Selector fields; ///< matchFields, on the key "metadata.name"
};

struct PodAffinityTerm {
    std::optional<Selector> selector; ///< nothing matches no Pod
    std::string topologyKey;
    std::vector<std::string> namespaces; ///< with no namespaceSelector either, the Pod's own
    std::optional<Selector> namespaceSelector;
    std::vector<std::string> matchLabelKeys;
    std::vector<std::string> mismatchLabelKeys;
};

template <typename Term>
struct Weighted {
    int weight = 1;
    Term term;
};

template <typename Term>
struct Affinity {
    std::vector<Term> required;
    std::vector<Weighted<Term>> preferred;

    bool empty() const { return required.empty() && preferred.empty(); }
};

struct SpreadConstraint {
    int maxSkew = 1;
    std::string topologyKey;
    bool isHard = true;               ///< DoNotSchedule rather than ScheduleAnyway
    std::optional<Selector> selector; ///< nothing matches no Pod
    int minDomains = 1;
    bool honorsNodeAffinity = true;
    bool honorsNodeTaints = false;
    std::vector<std::string> matchLabelKeys;
};

/// A Pod's scheduling constraints, other than resource requests.
struct Placement {
    std::string nodeName;
    Labels nodeSelector;
    std::vector<Toleration> tolerations;
    Affinity<NodeSelectorTerm> nodeAffinity; ///< any one required term is enough
    Affinity<PodAffinityTerm> podAffinity;
    Affinity<PodAffinityTerm> podAntiAffinity;
    std::vector<SpreadConstraint> spread;
    std::vector<std::string> gates; ///< schedulingGates

    bool tolerates(const Taint& taint) const;
};

/// A Pod's priority, which admission takes from its class when the Pod is created.
struct Priority {
    std::string className;
    int value = 0;
    bool preempts = true; ///< preemptionPolicy is not Never
    bool operator==(const Priority&) const = default;
};

enum class ProbeKind { Startup, Readiness, Liveness };

struct Probe {
    enum class Handler { HttpGet, TcpSocket, Exec, Grpc };

    Handler handler = Handler::HttpGet;
    std::string path;        ///< of httpGet; for exec, the command's words joined by spaces
    std::optional<int> port; ///< a named port is resolved
    Duration initialDelay = 0s;
    Duration period = 10s;
    Duration timeout = 1s;
    int successThreshold = 1;
    int failureThreshold = 3;
    std::optional<Duration> gracePeriod; ///< replaces the Pod's when this probe kills
};

struct ContainerPort {
    std::string name;
    int number = 0;
    int hostPort = 0; ///< 0 for none; under hostNetwork, the same as number
    std::string hostIp;
    std::string protocol = "TCP";
};

/// One key of a ConfigMap, or with no key (envFrom), all of them.
struct ConfigReference {
    std::string configMap;
    std::string key;
    bool optional = false;
};

/// The name and value are shared with the manifest, since a dump has a great many.
struct EnvVariable {
    Value name; ///< for envFrom, the prefix
    Value value;
    std::shared_ptr<const ConfigReference> from; ///< null for a plain value, which most are
};

struct Container {
    enum class Role { Init, Sidecar, Main };

    std::string name;
    std::string image;
    Role role = Role::Main;
    Resources requests; ///< a missing request defaults to the limit
    Resources limits;
    std::vector<ContainerPort> ports;
    std::vector<EnvVariable> env; ///< envFrom first; a later one wins
    std::optional<Probe> startupProbe;
    std::optional<Probe> readinessProbe;
    std::optional<Probe> livenessProbe;
    Duration postStart = 0s; ///< 0 s unless the hook states its length
    Duration preStop = 0s;
    Value tree;

    const std::optional<Probe>& probe(ProbeKind kind) const;
};

/// The metadata and spec that the Pods of one ReplicaSet share. A bare Pod has its own.
struct PodTemplate {
    std::string namespaceName;
    Labels labels;
    Labels annotations;
    std::vector<Container> containers; ///< in order of starting: init containers come first
    Placement placement;
    Priority priority;
    int deletionCost = 0;
    std::vector<std::string> claims;         ///< PersistentVolumeClaims that it mounts
    std::vector<std::string> readinessGates; ///< the type of each one's condition
    Duration gracePeriod = 30s;
    Resources requests; ///< what a node must have free (PodRequests), without "pods"
    Resources limits;   ///< summed in the same way, for quotas
    Resources overhead;
    Resources podLevelRequests; ///< spec.resources, with a missing request filled in
    Resources podLevelLimits;
    Value tree;                                               ///< metadata and spec
    Cached<std::shared_ptr<const PodTemplate>> forReplicaSet; ///< see replicaSetTemplate

    /// The first container that is not an init container.
    const Container& mainContainer() const;
    int mainContainerIndex() const;
    bool hasPodLevelResources() const { return !podLevelRequests.empty(); }
};

/// A key that is equal for two templates exactly when the Deployment controller considers them
/// equal: defaults are filled in, quantities are canonical, and the template hash is removed.
std::string templateIdentity(const PodTemplate& podTemplate);

inline constexpr auto lastAppliedAnnotation = "kubectl.kubernetes.io/last-applied-configuration";
inline constexpr auto revisionAnnotation = "deployment.kubernetes.io/revision";
inline constexpr auto deletionCostAnnotation = "controller.kubernetes.io/pod-deletion-cost";

/// "NoSchedule"
constexpr std::string_view effectName(TaintEffect effect)
{
    constexpr std::array names{"NoSchedule", "PreferNoSchedule", "NoExecute"};
    return names.at(static_cast<std::size_t>(effect));
}

/// "readinessProbe"
constexpr std::string_view probeField(ProbeKind kind)
{
    constexpr std::array names{"startupProbe", "readinessProbe", "livenessProbe"};
    return names.at(static_cast<std::size_t>(kind));
}

/// A Pod template as the API server stores it (SetDefaults_PodSpec and related functions): defaults
/// are filled in, quantities are canonical, and zero values are removed.
Value storedTemplate(const Value& podTemplate);

/// Returns the map with `key` set to `fallback`, unless the key is already set.
Value withDefault(const Value& map, std::string_view key, const Value& fallback);

} // namespace rollscope::kubernetes
