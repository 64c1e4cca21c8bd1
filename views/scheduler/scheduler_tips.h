#pragma once

#include "views/scheduler/node_board.h"

namespace rollscope::views {

/// The tooltip of a node: its free resources before and after the attempt, and its verdict or
/// score.
QString describeNodeVerdict(const NodeBoard& board, NodeId id);
QString describeScorePart(const Attempt& attempt, NodeId node, std::size_t column);
/// The frame must contain the attempt's Pod and node.
QString describeAttempt(const Frame& frame, const LoggedAttempt& attempt);

} // namespace rollscope::views
