#pragma once

#include "model/kubernetes/runtime/simulation.h"

#include <map>
#include <string>

namespace rollscope::kubernetes {

/// How long a node may be silent before it is marked unreachable (node-monitor-grace-period).
inline constexpr Duration nodeMonitorGrace = 50s;
/// The toleration of an unreachable node that every Pod is given unless it has its own.
inline constexpr Duration defaultUnreachableToleration = 300s;

/// Detects failed nodes, and evicts Pods that do not tolerate a NoExecute taint.
class NodeController : public Component {
public:
    using Component::Component;

    void notice(const Event& event) override;
    void act();

private:
    Time monitorNodeHealth(const NodeState& node);
    Time evictTainted(const NodeState& node);
    void setUnreachableTaints(const NodeState& node, bool tainted, std::optional<EventId> cause);

    std::map<NodeId, std::map<std::string, Time>> m_taintedSince; ///< by NoExecute taint
    std::map<NodeId, EventId> m_causes;
};

} // namespace rollscope::kubernetes
