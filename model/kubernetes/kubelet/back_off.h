#pragma once

#include "model/kubernetes/cluster/pod.h"

namespace rollscope::kubernetes {

/// The wait after so many failures in a row: 10 s, doubling to 300 s.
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
