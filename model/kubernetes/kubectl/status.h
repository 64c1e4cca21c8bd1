#pragma once

#include "model/kubernetes/kubectl/resource.h"

#include <string>
#include <vector>

namespace rollscope::kubernetes::kubectl {

// What the API server would report beside an object's spec, worked out from the frame.

inline constexpr std::string_view kubeletVersion = "v1.34.3";

/// Made up from the id, since nothing in the model needs an address. Empty until a Pod has one.
std::string addressOf(const Pod& pod);
std::string addressOf(const NodeState& node);
std::string addressOf(const Frame& frame, const Service& service);

/// "10.244.0.2:8080" for each port of each Pod that the Service sends requests to.
std::vector<std::string> endpointsOf(const Frame& frame, const Service& service);

/// The Pods with an address that a Service selects, ready or not.
std::vector<const Pod*> backendsOf(const Frame& frame, const Service& service);

/// The Service's `spec` with its defaults, its address and its node ports.
Value servedSpecOf(const Frame& frame, const Service& service);

/// "RWO,ROX"
std::string accessModesOf(const Value& claimOrVolume);
/// The claim that a volume is bound to, as "namespace/name"; empty if there is none.
std::string claimOf(const Frame& frame, const PersistentVolume& volume);

Time creationTime(const Frame& frame, const Resource& resource);

/// The annotations, including those that controllers add but not last-applied-configuration.
Labels annotationsOf(const Frame& frame, const Resource& resource);

struct Condition {
    std::string_view type;
    std::string_view status;
    std::string_view reason{};
    std::optional<Time> since{};   ///< lastTransitionTime
    std::optional<Time> updated{}; ///< lastUpdateTime
    std::string message{};
};

std::vector<Condition> conditionsOf(const Workload& deployment);
std::vector<Condition> conditionsOf(const Pod& pod);
Condition readiness(const NodeState& node);

/// The kind and the name of the object that owns a workload's Pod.
std::pair<std::string_view, std::string_view> controllerOf(const Frame& frame, const Pod& pod);
/// "Pending" or "Running"
std::string_view phaseOf(const Pod& pod);
/// Why a container that does not run is waiting: "ContainerCreating", "CrashLoopBackOff".
std::string_view waitingReason(const Pod& pod, const ContainerStatus& container, Time now);

/// The number of active Pods with the Deployment's current template.
int updatedReplicas(const Frame& frame, const Workload& deployment);
/// Pods that its ReplicaSets want, less those that are available.
int unavailableReplicas(const Frame& frame, const Workload& deployment);
/// The Deployment's selector, and the template hash.
Selector selectorOf(const Frame& frame, const Revision& replicaSet);

/// "2s (x5 over 22s)"
std::string eventAgeText(const ApiEvent& event, Time now);

std::vector<std::string> rolesOf(const Node& node);
/// The node's taints, including the one that a cordon adds.
std::vector<Taint> taintsOf(const Node& node);

} // namespace rollscope::kubernetes::kubectl
