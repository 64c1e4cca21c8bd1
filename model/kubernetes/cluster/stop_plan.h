#pragma once

#include "model/kubernetes/cluster/frame.h"

namespace rollscope::kubernetes {

/// How a running container will stop, if the kubelet begins at this time (killContainer).
StopPlan planStop(const Container& spec, const ContainerStatus& status, Time began, Duration grace);

/// When a deleted Pod will have gone, even if the kubelet has not begun to stop it yet.
/// Never, while its node is lost.
Time expectedExit(const Frame& frame, const Pod& pod);

} // namespace rollscope::kubernetes
