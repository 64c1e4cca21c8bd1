#pragma once

#include "model/kubernetes/trace/trace.h"

#include <map>
#include <optional>

// How long a rollout goes without progress, and the progressDeadlineSeconds that would cover it.
namespace rollscope::simulation {

/// The longest time without progress of each workload that exceeded its progress deadline and
/// then continued.
std::map<WorkloadId, Duration> stallsPastDeadline(const Trace& trace);

/// How long the slowest container needs for its preStop hook and its shutdown, whatever the grace
/// period allows.
Duration shutdownTime(const Track& track, const PodTemplate& podTemplate);

/// An estimate of the longest time without progress during a rollout.
Duration estimatedStall(const Track& track, const WorkloadObject& workload, bool oldPodExitsFirst);

/// A progress deadline 25% above `pause`, rounded up to minutes. Nothing if the workload's own is
/// long enough.
std::optional<Duration> raisedDeadline(const WorkloadObject& workload, Duration pause);

} // namespace rollscope::simulation
