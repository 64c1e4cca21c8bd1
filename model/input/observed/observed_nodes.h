#pragma once

#include "model/input/read_nodes.h"
#include "model/input/scenario.h"

#include <optional>

namespace rollscope::input {

/// The nodes that a track's observed Pods name, with the room and labels of the generated ones. If
/// they name none, the generated nodes.
NodeList nodesNamedByPods(const Track& track, const NodeList& generated);

/// Where a real scheduler lacked room and the given Pods leave some, takes that room off the nodes,
/// since Pods that were not given hold it. Returns a note if it does.
std::optional<Note> reserveRoomForUnlistedPods(Track& track);

} // namespace rollscope::input
