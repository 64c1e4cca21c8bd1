#pragma once

#include "views/common/scene.h"

// While a challenge hides its cause, only the Pods view is shown, with no more detail than `kubectl
// get pods` prints.
namespace rollscope::views {

/// Returns a copy without the reasons why a Pod is Pending or rejected, and with the workload
/// unpaused. A wrong image tag may be the cause, so images are removed too, and versions are
/// labelled by revision.
Frame withoutCauses(Frame frame);
Scene withoutCauses(Scene scene);

/// The placeholder shown instead of each step's explanation.
Explanation hiddenCauseExplanation();

} // namespace rollscope::views
