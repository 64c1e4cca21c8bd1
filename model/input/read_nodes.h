#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/objects.h"

namespace rollscope::input {

using Nodes = std::vector<std::shared_ptr<const Node>>;

/// The scenario's `nodes`.
Nodes readNodes(const FieldReader& nodes);

/// Null if the Node object is refused.
std::shared_ptr<const Node> readNode(const Value& tree, Problems& problems);

/// A Node object from an entry of `nodes`.
Value nodeTree(const Value& name, const Value& entry);
/// The other way: an entry of `nodes`, less its name.
Value nodeEntry(const Node& node);

/// Throws InputError if that is too many.
void checkNodeCount(std::int64_t count, const Place& place);

/// The same cluster with so many GPUs in all. Its GPU nodes fill up in turn, each to its own size,
/// and copies of the last one hold the rest.
Nodes withGpus(Nodes nodes, std::string_view resource, int gpus, Problems& problems);

} // namespace rollscope::input
