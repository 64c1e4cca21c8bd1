#pragma once

#include "model/kubernetes/kubectl/resource.h"

#include <string>
#include <vector>

namespace rollscope::kubernetes::kubectl {

/// A value, and all within it, as a command brings it: written in no file.
Value fromCommand(const Value& value);
Value commandText(std::string text);
Value commandMap(const Labels& entries);
Value taintsTree(const std::vector<Taint>& taints);

/// The tree that a change to this resource starts from. Fails for what only controllers change.
Value editableTree(const Resource& resource);

/// A tree with the defaults that the API server fills in, so that equal objects are equal trees.
Value storedTree(const Value& tree);

enum class Update { Changed, Unchanged, Refused };

/// How a command words the API server's refusal: after this text, or with none, in full.
struct RefusalWording {
    std::string_view prefix;
};

/// Validates a tree as a new object (`before` is absent) or as an update. Nothing, and the
/// command has failed, if the API server would refuse it.
std::optional<Object> admit(const Invocation& call, const Value& before, Value after,
                            RefusalWording wording = {});

/// Admits a changed tree and, unless it comes to the same object, writes it.
Update update(const Invocation& call, const Resource& resource, const Value& after,
              RefusalWording wording = {});

} // namespace rollscope::kubernetes::kubectl
