#pragma once

#include "model/kubernetes/runtime/simulation.h"

#include <map>
#include <set>

namespace rollscope::kubernetes {

/// Continues a `kubectl drain`: evicts Pods as PodDisruptionBudgets allow, until all are removed.
class NodeDrainer : public Component {
public:
    using Component::Component;

    void notice(const Event& event) override;
    void act();

private:
    struct Drain {
        EventId began{};
        std::set<PodId> pods; ///< those that were on the node then, and have not gone
    };

    std::map<NodeId, Drain> m_drains;
};

} // namespace rollscope::kubernetes
