#pragma once

#include "model/base/problem.h"
#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/field_rules.h"
#include "model/kubernetes/api/objects.h"

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace rollscope::kubernetes {

/// What objects of a kind can do to a rollout.
enum class KindRole {
    Rollout,  ///< they make, scale, place, limit or route to Pods
    Settings, ///< they are read, if they are given
    Harmless, ///< nothing, so they get no note
    Webhook,  ///< admission control
    NodeAutoscaler,
    Other, ///< as for a kind that is not in the table
};

/// The kinds that the simulated kubectl can get.
enum class ResourceType {
    Pod,
    Service,
    Deployment,
    StatefulSet,
    DaemonSet,
    ReplicaSet,
    ControllerRevision,
    Node,
    Endpoints,
    DisruptionBudget,
    Quota,
    ConfigMap,
    Claim,
    Event,
    EndpointSlice,
    Namespace,
    LimitRange,
    Autoscaler,
    Volume,
    PriorityClass,
    Other, ///< any kind that is not simulated; it has no row of its own
};

struct ApiKind {
    std::string_view name;      ///< "Deployment"
    std::string_view shortName; ///< kubectl's: "deploy"
    KindRole role = KindRole::Other;
    std::optional<ResourceType> type{};
    std::string_view group{}; ///< with a type, what kubectl adds to its name: ".apps"
    // Only for a kind with a type of its own in `Object`:
    std::array<std::string_view, 4> versions{}; ///< the current one first
    Object (*read)(const FieldReader&, const Metadata&) = nullptr;
    /// Without one, its metadata and version never cause an error.
    std::optional<NameRule> nameRule = NameRule::DnsSubdomain;

    bool isSimulated() const { return read != nullptr || role == KindRole::Settings; }
    bool isWorkload() const;
    std::string singular() const; ///< "deployment"
    std::string plural() const;   ///< "deployments"
    /// Whether kubectl takes this word for it, in any case: "Deployment", "deploy",
    /// "deployments.apps".
    bool isCalled(std::string_view word) const;
};

/// Every kind that Rollscope knows by name.
std::span<const ApiKind> apiKinds();
/// An unknown name gives a kind without a name, whose role is Other.
const ApiKind& kindNamed(std::string_view name);
const ApiKind& kindOf(ResourceType type);

/// Applies defaults to one object, validates it as the API server would, and converts it to its C++
/// type. If it is invalid, adds errors to `problems` and returns nullopt.
std::optional<Object> readObject(const Value& tree, Problems& problems);

} // namespace rollscope::kubernetes
