#include "model/kubernetes/kubelet/back_off.h"

#include <algorithm>

namespace rollscope::kubernetes {

Duration backOffAfter(int failures)
{
    return failures == 0 ? 0s : std::min<Duration>(10s * (1 << std::min(failures - 1, 5)), 300s);
}

Time RestartBackOff::restartAfter(const ContainerExit& exit)
{
    if (exit.ranFor > 600s) {
        m_failures = 0;
    }
    // After a failed probe the kubelet kills and restarts in one sync, so the back-off counts from
    // the previous exit.
    const Time from = exit.failedProbe ? m_previousExit : exit.at;
    m_previousExit = exit.at;
    return std::max(exit.at, from + backOffAfter(m_failures++));
}

} // namespace rollscope::kubernetes
