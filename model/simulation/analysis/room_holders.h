#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <optional>

namespace rollscope::simulation {

/// The Pod whose leaving a Pod without room has most reason to hope for: a terminating one that no
/// older Pod is waiting for, else one that it is to replace, else any that has what it lacks.
/// Nothing if it would not fit on an empty node.
std::optional<PodId> roomHolder(const Frame& frame, const Pod& waiting, std::string_view resource);

/// Likewise for a ReplicaSet that a quota refuses: a terminating Pod of its Deployment, else an
/// old one.
std::optional<PodId> quotaHolder(const Frame& frame, const ReplicaSet& refused);

} // namespace rollscope::simulation
