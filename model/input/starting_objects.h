#pragma once

#include "model/input/scenario.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope::input {

/// The replica counts between which a HorizontalPodAutoscaler or a KEDA ScaledObject keeps a
/// workload.
struct AutoscalerBounds {
    Object autoscaler;
    int least = 1;
    int most = 1;
    bool scalesFromZero = false; ///< a HorizontalPodAutoscaler leaves 0 replicas alone

    int clamp(int replicas) const;
};

/// The bounds of the first autoscaler among `objects` that targets the workload.
std::optional<AutoscalerBounds> autoscalerBoundsOf(const WorkloadObject& workload,
                                                   const std::vector<Object>& objects);

/// Whether Helm runs the object before or after a release, or for `helm test`, instead of
/// installing it.
bool isHelmHook(const Value& tree);

/// Brings a track's objects to their steady state: removes Helm hooks, clamps replicas to their
/// autoscalers' bounds, and applies LimitRange defaults to Pods. Adds a note for each assumption
/// that `notes` does not have yet.
void applySteadyState(Track& track, std::vector<Note>& notes);

} // namespace rollscope::input
