#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <optional>

namespace rollscope::simulation {

/// The Pod whose exit is most likely to let `waiting` be scheduled: a terminating Pod that no older
/// Pending Pod waits for, else a Pod that `waiting` replaces, else any Pod that holds the resource.
/// Nothing if `waiting` would not fit on an empty node.
std::optional<PodId> roomHolder(const Frame& frame, const Pod& waiting, std::string_view resource);

/// The Pod whose exit would free quota for a refused ReplicaSet: a terminating Pod of its
/// Deployment, or else an old one.
std::optional<PodId> quotaHolder(const Frame& frame, const ReplicaSet& refused);

} // namespace rollscope::simulation
