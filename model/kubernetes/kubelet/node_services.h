#pragma once

#include "model/kubernetes/kubelet/shared_link.h"
#include "model/kubernetes/runtime/simulation.h"

#include <map>
#include <string>

namespace rollscope::kubernetes {

/// Simulates downloads: image pulls on each node, and model fetches over the shared link.
class NodeServices {
public:
    explicit NodeServices(Simulation& simulation);

    /// When the image will be on the node, or nullopt if the pull fails. A node pulls one at a
    /// time.
    std::optional<Time> pull(NodeId node, const std::string& image);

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
    SharedLink m_link;
};

} // namespace rollscope::kubernetes
