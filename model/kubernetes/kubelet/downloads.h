#pragma once

#include "model/base/ids.h"
#include "model/base/time.h"
#include "model/kubernetes/runtime/simulation.h"

#include <map>
#include <string>
#include <utility>

namespace rollscope::kubernetes {

using ContainerKey = std::pair<PodId, int>;

/// A link whose bandwidth the containers that fetch a model share equally.
class SharedBandwidth {
public:
    explicit SharedBandwidth(double gigabytesPerSecond) : m_gigabytesPerSecond(gigabytesPerSecond)
    {
    }

    void join(ContainerKey container, double gigabytes, Time now);
    void leave(ContainerKey container, Time now);
    bool carries(ContainerKey container) const { return m_targets.contains(container); }
    /// When a container's model has arrived, if nobody joins or leaves before.
    Time finishTimeOf(ContainerKey container) const;

    /// Each container that is fetching, with the value of m_gigabytesPerContainer at which it is
    /// done.
    const std::map<ContainerKey, double>& targets() const { return m_targets; }

private:
    void advanceTo(Time now);

    double m_gigabytesPerSecond;
    double m_gigabytesPerContainer =
        0; ///< gigabytes received by a container that is always fetching
    Time m_lastUpdate = 0s;
    std::map<ContainerKey, double> m_targets;
};

/// Simulates downloads: image pulls on each node, and model fetches over the shared link.
class Downloads {
public:
    explicit Downloads(Simulation& simulation);

    /// When the image will be on the node, or nullopt if the pull fails. A node pulls one at a
    /// time.
    std::optional<Time> pull(NodeId node, const std::string& image,
                             const ImageBehaviour& behaviour);

    /// When a container's model will have arrived. The first call begins the transfer.
    Time fetch(ContainerKey container, double gigabytes);
    void stopFetching(ContainerKey container);

private:
    struct Puller {
        Time busyUntil = 0s;
        std::map<std::string, Time> arrivals;
    };

    void wakeFetchers();

    Simulation& m_simulation;
    std::map<NodeId, Puller> m_pullers;
    SharedBandwidth m_link;
};

} // namespace rollscope::kubernetes
