#pragma once

#include "model/base/yaml/value.h"
#include "model/kubernetes/kubectl/command_line.h"
#include "model/kubernetes/kubectl/resource.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes::kubectl {

/// Marks a value and its children as coming from a command, with no source location.
Value fromCommand(const Value& value);
Value stringFromCommand(std::string text);
Value mapFromCommand(const Labels& entries);
Value taintsTree(const std::vector<Taint>& taints);

/// The resource's tree, for a command to modify. Throws Failure for ReplicaSets,
/// endpoints and namespaces.
Value editableTree(const Resource& resource);

/// A tree with the defaults that the API server fills in, so that equal objects are equal trees.
Value storedTree(const Value& tree);

enum class UpdateResult { Changed, Unchanged, Refused };

/// The text that a command prints before the API server's error. If empty, the standard form is
/// used.
struct ErrorFormat {
    std::string_view prefix;
};

/// Validates a tree as a new object (`before` is absent) or as an update. If the API server would
/// refuse it, fails the command and returns nullopt.
std::optional<Object> admit(const CommandCall& call, const Value& before, Value after,
                            ErrorFormat wording = {});

/// Validates a modified tree, and writes it if it differs from the current object.
UpdateResult update(const CommandCall& call, const Resource& resource, const Value& after,
                    ErrorFormat wording = {});

/// Checks a valid object against LimitRanges and quotas, and returns it with their defaults. If one
/// refuses it, fails the command and returns nullopt. `before` is absent if the object is new.
std::optional<Object> checkAdmission(const CommandCall& call, const Value& before,
                                     const Object& object);

/// The error of Go's encoding/json for this text, or nullopt if it is one valid JSON value.
std::optional<std::string> goJsonError(std::string_view text);

/// "object", "array", "string", "number" or "bool"
std::string_view goJsonKind(const Value& value);

/// Rewrites an error from readObject in the API server's exact wording.
std::string apiServerMessage(const std::string& problem, const Value& object);

} // namespace rollscope::kubernetes::kubectl
