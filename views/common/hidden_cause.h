#pragma once

#include "views/common/scene.h"

// While a challenge hides its cause, only the Pods view is shown, and it says no more than
// `kubectl get pods` would.
namespace rollscope::views {

/// It no longer says why a Pod waits or is refused, or that a Deployment is paused. A wrong tag may
/// be the cause, so it has no images, and calls each version by its revision.
Frame withoutCauses(Frame frame);
Scene withoutCauses(Scene scene);

/// What stands in for the explanation of every step.
Explanation withheldExplanation();

} // namespace rollscope::views
