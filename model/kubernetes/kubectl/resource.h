#pragma once

#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/kubectl/command_line.h"
#include "model/kubernetes/kubectl/event_log.h"

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace rollscope::kubernetes::kubectl {

using Type = ResourceType;

/// The kinds in "deploy", "pods,rs" or "all", simulated or not.
std::vector<const ApiKind*> kindsNamed(std::string_view word);
bool isNamespaced(const ApiKind& kind);

/// An Event, and the object that it is about.
struct ListedEvent {
    Type subjectType = Type::Pod;
    std::string subjectName;
    std::string container;
    ApiEvent event;
};

/// An object in a frame that kubectl can name. Endpoints and EndpointSlices point at their
/// Service. An Event, and a namespace that has no object, hold a null object.
struct Resource {
    Type type = Type::Pod;
    std::string_view name;
    std::string_view namespaceName; ///< empty for a node
    const Labels* labels = nullptr;
    std::variant<const Pod*, const Workload*, const Revision*, const NodeState*, const Object*>
        held;
    std::shared_ptr<const Metadata> derived{}; ///< owns the name, if the frame does not have it
    std::shared_ptr<const ListedEvent> event{};

    const ApiKind& kind() const;
    bool isWorkload() const { return std::holds_alternative<const Workload*>(held); }

    template <typename State>
    const State& as() const
    {
        return *std::get<const State*>(held);
    }

    template <typename Kind>
    const Kind& object() const
    {
        return *std::get<std::shared_ptr<const Kind>>(as<Object>());
    }

    /// "deployment.apps/web"
    std::string reference() const;
};

inline constexpr std::string_view endpointsWarning =
    "Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice";

Type typeOf(const WorkloadObject& workload);

/// `deployments.apps "web"`
std::string quotedReference(Type type, std::string_view name);

/// Everything of a type, by namespace and then name.
std::vector<Resource> allOf(const Frame& frame, Type type);
/// The Events of all namespaces, by when they were last seen.
std::vector<Resource> allEvents(const CommandCall& call);

/// Finds a resource by name. With nullopt for the namespace, it searches all of them.
std::optional<Resource> findResource(const Frame& frame, Type type, std::string_view name,
                                     std::optional<std::string_view> namespaceName);

/// Whether naming a type alone means everything of that type.
enum class TypeWithoutName { NeedsName, MeansAll };

/// Resolves operands such as `deploy/web` or `pods a b`, using `-n`, `-A`, the selectors and
/// `--all`. Fails the command for each name that is not found.
std::vector<Resource> findResources(const CommandCall& call, std::span<const std::string> operands,
                                    TypeWithoutName bareType = TypeWithoutName::NeedsName);

/// As findResources, for a command that waits: what is not there is left out without a word.
std::vector<Resource> findResourcesIgnoringMissing(const CommandCall& call,
                                                   std::span<const std::string> operands);

/// The operands of a command such as `label`: what to change, then `KEY=VALUE` and `KEY-`.
struct EditOperands {
    std::vector<std::string> resources;
    std::vector<std::pair<std::string, std::optional<std::string>>> edits; ///< nothing removes
};

EditOperands editOperands(const CommandCall& call);

} // namespace rollscope::kubernetes::kubectl
