#pragma once

#include "model/kubernetes/kubectl/resource.h"

#include <string>
#include <vector>

namespace rollscope::kubernetes::kubectl {

/// Marks a value and its children as coming from a command, with no source location.
Value fromCommand(const Value& value);
Value commandText(std::string text);
Value commandMap(const Labels& entries);
Value taintsTree(const std::vector<Taint>& taints);

/// The resource's tree, for a command to modify. Throws Failure for Pods, ReplicaSets and
/// Endpoints.
Value editableTree(const Resource& resource);

/// A tree with the defaults that the API server fills in, so that equal objects are equal trees.
Value storedTree(const Value& tree);

enum class Update { Changed, Unchanged, Refused };

/// The text that a command prints before the API server's error. If empty, the standard form is
/// used.
struct RefusalWording {
    std::string_view prefix;
};

/// Validates a tree as a new object (`before` is absent) or as an update. If the API server would
/// refuse it, fails the command and returns nullopt.
std::optional<Object> admit(const Invocation& call, const Value& before, Value after,
                            RefusalWording wording = {});

/// Validates a modified tree, and writes it if it differs from the current object.
Update update(const Invocation& call, const Resource& resource, const Value& after,
              RefusalWording wording = {});

} // namespace rollscope::kubernetes::kubectl
