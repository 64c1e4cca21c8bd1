#pragma once

#include "model/explanation/wording/finding_context.h"

#include <string>

namespace rollscope::explanation {

// Words about a StatefulSet or a DaemonSet, whose Pods each have a place: an ordinal or a node.

/// What the kind promises, in a sentence or two, for any workload.
std::string kindSummary(const WorkloadObject& workload);

/// The Pod of an old template that an OrderedReady StatefulSet waits for; null if there is none.
/// No change of the template replaces it.
const Pod* blockingOldPod(const Frame& frame, const Workload& workload);

/// For a rollout that is held by a partition, or by OnDelete.
Advice adviceOnHold(const Frame& frame, const Workload& workload);

} // namespace rollscope::explanation
