#pragma once

#include "views/common/scene.h"

// While a challenge hides its cause, only the Pods view is shown, and it says no more than
// `kubectl get pods` would.
namespace rollscope {

/// Its frames no longer say why a Pod waits or is refused, or that a Deployment is paused.
Scene withoutCauses(Scene scene);

/// What stands in for the explanation of every step.
Explanation withheldExplanation();

} // namespace rollscope
