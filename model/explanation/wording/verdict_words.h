#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/kubernetes/scheduler/attempt.h"

#include <string>
#include <vector>

namespace rollscope::explanation {

/// "the v2 Pod tp8vd", "the Pod cache"
std::string namedPod(const Frame& frame, const Pod& pod);

/// For captions, since the picture shows no generated names: "a v2 Pod", but "the Pod cache".
std::string podByVersion(const Frame& frame, const Pod& pod, std::string_view article);

/// A few words: "Insufficient cpu", "Untolerated taint".
std::string filterFailureTitle(const FilterFailure& filterFailure);

/// The details, to follow the node's name: "needs 500m, 200m free".
std::string filterFailureText(const Frame& frame, const FilterFailure& filterFailure);

/// "Insufficient cpu on node-1: needs 500m CPU, 200m free."
std::string rejectionText(const Frame& frame, NodeId node, const FilterFailure& filterFailure);

/// The calculation of one plugin's score for a scored node. The last line has the points.
std::vector<CalculationLine> scoreCalculation(const Attempt& attempt, NodeId node,
                                              std::size_t column);

/// "300 + 200 + 70 + 95", without the zeros.
std::string scoreSumText(const NodeVerdict& verdict);

/// Why a node leads in this score: "it has more room left".
std::string_view scoreAdvantage(const ScoreInputs& basis);

} // namespace rollscope::explanation
