#pragma once

#include "model/kubernetes/cluster/pod.h"

namespace rollscope::kubernetes {

/// The back-off delay after this many consecutive failures: 10 s, doubling up to 300 s.
Duration backOffAfter(int failures);

/// When the kubelet restarts one container (doBackOff).
class RestartBackOff {
public:
    Time restartAfter(const ContainerExit& exit);

private:
    int m_failures = 0;
    Time m_previousExit = 0s;
};

} // namespace rollscope::kubernetes
