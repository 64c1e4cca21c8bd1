#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/kubernetes/trace/trace.h"

#include <span>

namespace rollscope::explanation {

/// The events of one track in a run of steps that repeat earlier ones.
struct RepeatedStepEvents {
    const Trace* trace = nullptr;
    std::span<const Event> events;
};

/// Sums up repeated steps. `tracks` are those that take part, out of `trackCount`.
Explanation explainRepeatedSteps(std::span<const RepeatedStepEvents> tracks, int trackCount,
                                 Duration length);

} // namespace rollscope::explanation
