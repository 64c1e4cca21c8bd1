#include "model/kubernetes/kubelet/shared_link.h"

#include "model/base/limits.h"
#include "model/base/time.h"

#include <algorithm>

namespace rollscope::kubernetes {

void SharedLink::join(ContainerKey container, double gigabytes, Time now)
{
    advanceTo(now);
    m_targets[container] = m_meter + gigabytes;
}

void SharedLink::leave(ContainerKey container, Time now)
{
    advanceTo(now);
    m_targets.erase(container);
}

Time SharedLink::finishOf(ContainerKey container) const
{
    const double share = m_gigabytesPerSecond / static_cast<double>(m_targets.size());
    const double seconds = std::clamp((m_targets.at(container) - m_meter) / share, 0.0,
                                      2 * toSeconds(limits::simulatedTime));
    return m_metered + fromSeconds(seconds);
}

void SharedLink::advanceTo(Time now)
{
    if (!m_targets.empty()) {
        m_meter += toSeconds(now - m_metered) * m_gigabytesPerSecond /
                   static_cast<double>(m_targets.size());
    }
    m_metered = now;
}

} // namespace rollscope::kubernetes
