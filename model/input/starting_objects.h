#pragma once

#include "model/input/scenario.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope::input {

/// The replica counts between which a HorizontalPodAutoscaler or a KEDA ScaledObject keeps a
/// Deployment.
struct AutoscalerBounds {
    Object autoscaler;
    int least = 1;
    int most = 1;
    bool scalesFromZero = false; ///< a HorizontalPodAutoscaler leaves 0 replicas alone

    int clamp(int replicas) const;
};

/// Those of the first autoscaler among `objects` that targets the Deployment.
std::optional<AutoscalerBounds> autoscalerBoundsOf(const Deployment& deployment,
                                                   const std::vector<Object>& objects);

/// Helm runs such an object around a release or for `helm test`; it is no part of the release.
bool isHelmHook(const Value& tree);

/// Makes a track's objects what they are long after being applied: Helm's hooks are not there,
/// autoscalers have brought replicas within their bounds, and Pods have the LimitRanges' defaults.
/// Adds a note for each assumption that `notes` does not have yet.
void settleObjects(Track& track, std::vector<Note>& notes);

} // namespace rollscope::input
