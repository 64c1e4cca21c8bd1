#pragma once

#include "model/kubernetes/cluster/frame.h"

namespace rollscope::kubernetes {

/// How a running container will stop, if the kubelet begins at this time (killContainer).
StopPlan planStop(const Container& spec, const ContainerStatus& status, Time began, Duration grace);

/// When a deleted Pod will be removed, even if the kubelet has not begun to stop it yet. Returns
/// `never` while its node is down.
Time expectedExit(const Frame& frame, const Pod& pod);

} // namespace rollscope::kubernetes
