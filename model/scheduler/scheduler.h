#pragma once

#include "model/cluster/frame.h"

#include <memory>
#include <optional>

namespace rollscope {

/// The outcome of one scheduling cycle.
struct Decision {
    std::optional<NodeId> node;
    int feasibleNodes = 0;
    bool byLot = false; ///< several nodes shared the best score
    FitFailure failure; ///< if there is no node
    NodeId resumeAt{};  ///< where the next cycle starts to look, in a cluster of over 100 nodes
};

/// Filters and scores the nodes for one more Pod of this template, starting at `firstNode`.
Decision schedule(const Frame& frame, const Pod& pod, NodeId firstNode);

} // namespace rollscope
