#pragma once

#include "model/kubernetes/runtime/simulation.h"

#include <map>
#include <set>

namespace rollscope::kubernetes {

/// The part of `kubectl drain` that goes on: it evicts as budgets allow, until the Pods have gone.
class Drainer : public Component {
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
