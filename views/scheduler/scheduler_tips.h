#pragma once

#include "views/scheduler/node_board.h"

namespace rollscope::views {

// Plain text, for tooltips and screen readers.

/// A node's room before and after, and what the attempt made of it.
QString describeNodeVerdict(const NodeBoard& board, NodeId id);
QString describeScorePart(const Attempt& attempt, NodeId node, std::size_t column);
/// The frame must name the attempt's Pod and node.
QString describeAttempt(const Frame& frame, const LoggedAttempt& attempt);

} // namespace rollscope::views
