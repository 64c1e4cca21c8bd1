#pragma once

#include "model/kubernetes/runtime/simulation.h"

#include <map>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

/// Grows node groups for Pods that fit nowhere. This is Rollscope's own model, and not the Cluster
/// Autoscaler or Karpenter: it asks at once, takes the first group that fits, and removes no node.
class NodeAutoscaler : public Component {
public:
    using Component::Component;

    void notice(const Event& event) override;
    /// Adds the nodes that are due.
    void addNodes();
    /// Asks for as many nodes as the unschedulable Pods need, after those that are on their way.
    void requestNodes();

private:
    bool canGrow(std::size_t group) const;
    std::shared_ptr<const Node> nextNodeOf(std::size_t group) const;

    std::map<std::size_t, std::vector<std::string>> m_added; ///< by group, upcoming ones too
    std::map<std::string, EventId> m_requests;               ///< by node name
    bool m_mayNeedNodes = false;
};

} // namespace rollscope::kubernetes
