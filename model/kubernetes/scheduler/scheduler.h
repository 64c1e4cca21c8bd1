#pragma once

#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/scheduler/plugin.h"

#include <memory>
#include <optional>
#include <vector>

namespace rollscope::kubernetes {

/// The outcome of one scheduling cycle.
struct ScheduleResult {
    std::optional<NodeId> node;
    int feasibleNodes = 0;
    bool tieBroken = false; ///< several nodes shared the best score
    FitFailure failure;     ///< if there is no node
    NodeId resumeAt{};      ///< where the next cycle starts to look, in a cluster of over 100 nodes
};

/// The pending Pods in the order that they are tried. Those with a nodeName bypass the scheduler,
/// so they come first; then the highest priority, then the oldest (PrioritySort). Gated Pods are
/// not tried.
std::vector<PodId> queueOrder(const Frame& frame);

class FilterChain;
class Framework;

/// Schedules Pods on a changing frame. It caches plugin state, and refreshes only the nodes that
/// are reported as changed.
class Scheduler {
public:
    explicit Scheduler(const Frame& frame);
    ~Scheduler();

    /// Filters and scores the nodes for this Pod, starting at `firstNode`.
    ScheduleResult schedule(const Pod& pod, NodeId firstNode);
    bool fitsNominatedNode(const Pod& pod);
    /// The filters for this Pod, which have observed every node as it is.
    FilterChain& filtersFor(const Pod& pod);

    /// A Pod was bound to this node, began to terminate on it, or left it.
    void notePodsChanged(NodeId node);
    /// A node, a Service or another object was written.
    void noteObjectsChanged();

private:
    Framework& frameworkFor(const Pod& pod);

    const Frame& m_frame;
    NodeInfoCache m_nodes;
    std::vector<std::unique_ptr<Framework>> m_frameworks; ///< per template, most recent first
};

} // namespace rollscope::kubernetes
