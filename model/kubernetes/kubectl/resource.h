#pragma once

#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/kubectl/command_line.h"

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace rollscope::kubernetes::kubectl {

using Type = ResourceType;

/// The types in "deploy", "pods,rs" or "all".
std::vector<Type> typesNamed(std::string_view word);

/// An object in a frame that kubectl can name. Endpoints point at their Service.
struct Resource {
    Type type = Type::Pod;
    std::string_view name;
    std::string_view namespaceName; ///< empty for a node
    const Labels* labels = nullptr;
    std::variant<const Pod*, const Workload*, const Revision*, const NodeState*, const Object*>
        held;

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

/// `deployments.apps "web"`
std::string quotedReference(Type type, std::string_view name);

/// Everything of a type, by namespace and then name.
std::vector<Resource> allOf(const Frame& frame, Type type);

/// Finds a resource by name. With nullopt for the namespace, it searches all of them.
std::optional<Resource> findResource(const Frame& frame, Type type, std::string_view name,
                                     std::optional<std::string_view> namespaceName);

/// Whether naming a type alone means everything of that type.
enum class TypeWithoutName { NeedsName, MeansAll };

/// Resolves operands such as `deploy/web` or `pods a b`, using `-n`, `-A`, `-l` and `--all`. Fails
/// the command for each name that is not found.
std::vector<Resource> findResources(const CommandCall& call, std::span<const std::string> operands,
                                    TypeWithoutName bareType = TypeWithoutName::NeedsName);

/// The operands of a command such as `label`: what to change, then `KEY=VALUE` and `KEY-`.
struct EditOperands {
    std::vector<std::string> resources;
    std::vector<std::pair<std::string, std::optional<std::string>>> edits; ///< nothing removes
};

EditOperands editOperands(const CommandCall& call);

} // namespace rollscope::kubernetes::kubectl
