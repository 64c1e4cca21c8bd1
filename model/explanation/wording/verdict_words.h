#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/kubernetes/scheduler/attempt.h"

#include <string>
#include <vector>

namespace rollscope::explanation {

/// "the v2 Pod tp8vd", "the Pod cache"
std::string namedPod(const Frame& frame, const Pod& pod);

/// A few words: "Insufficient cpu", "Untolerated taint".
std::string objectionTitle(const Objection& objection);

/// The evidence, to follow the node's name: "needs 500m, 200m free".
std::string objectionText(const Frame& frame, const Objection& objection);

/// "Insufficient cpu on node-1: needs 500m CPU, 200m free."
std::string rejectionText(const Frame& frame, NodeId node, const Objection& objection);

/// How one plugin came to its points for a node that was scored. The last line gives them.
std::vector<Working> scoreWorkings(const Attempt& attempt, NodeId node, std::size_t column);

/// "300 + 200 + 70 + 95", without the zeros.
std::string scoreSumText(const NodeVerdict& verdict);

/// What it means to lead in this score: "it has the most room left".
std::string_view scoreMerit(const ScoreBasis& basis);

} // namespace rollscope::explanation
