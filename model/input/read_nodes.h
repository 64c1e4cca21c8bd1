#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/objects.h"
#include "model/kubernetes/cluster/track.h"

namespace rollscope::input {

using NodeList = std::vector<std::shared_ptr<const Node>>;

/// Reads the scenario's `nodes` key, and replaces `groups` with the entries that can grow.
NodeList readNodes(const FieldReader& nodes, std::vector<NodeGroup>& groups);

/// Null if the Node object is invalid.
std::shared_ptr<const Node> readNode(const Value& tree, Problems& problems);

/// A Node object from an entry of `nodes`.
Value nodeTree(const Value& name, const Value& entry);
/// The inverse of nodeTree: an entry of `nodes`, without its name.
Value nodeEntry(const Node& node);

/// Throws InputError if the count is over the limit on nodes.
void checkNodeCount(std::int64_t count, const Place& place);

/// Returns the cluster with `gpus` GPUs in total. Its GPU nodes are filled in order, each up to its
/// own size, and copies of the last one hold the rest.
NodeList withGpus(NodeList nodes, std::string_view resource, int gpus, Problems& problems);

} // namespace rollscope::input
