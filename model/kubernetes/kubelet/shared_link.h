#pragma once

#include "model/base/ids.h"
#include "model/base/time.h"

#include <map>
#include <utility>

namespace rollscope::kubernetes {

using ContainerKey = std::pair<PodId, int>;

/// A link whose bandwidth the containers that fetch a model share equally.
class SharedLink {
public:
    explicit SharedLink(double gigabytesPerSecond) : m_gigabytesPerSecond(gigabytesPerSecond) {}

    void join(ContainerKey container, double gigabytes, Time now);
    void leave(ContainerKey container, Time now);
    bool carries(ContainerKey container) const { return m_targets.contains(container); }
    /// When a container's model has arrived, if nobody joins or leaves before.
    Time finishOf(ContainerKey container) const;

    /// Each container that is fetching, with the value of m_meter at which it is done.
    const std::map<ContainerKey, double>& targets() const { return m_targets; }

private:
    void advanceTo(Time now);

    double m_gigabytesPerSecond;
    double m_meter = 0; ///< gigabytes received by a container that is always fetching
    Time m_metered = 0s;
    std::map<ContainerKey, double> m_targets;
};

} // namespace rollscope::kubernetes
