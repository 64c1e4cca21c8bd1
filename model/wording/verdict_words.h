#pragma once

#include "model/scheduler/attempt.h"
#include "model/wording/explanation.h"

#include <string>
#include <vector>

namespace rollscope {

/// Writes amounts of one resource in one unit, so that a sum of them is easy to check.
class CommonUnit {
public:
    CommonUnit(std::string_view resource, const std::vector<Amount>& amounts);

    /// "1800"
    std::string number(Amount amount) const;
    /// "1800m"
    std::string quantity(Amount amount) const;

private:
    Amount m_size = 1;
    std::string_view m_suffix;
};

/// "the v2 Pod tp8vd", "the Pod cache"
std::string namedPod(const Frame& frame, const Pod& pod);

/// A few words: "Insufficient cpu", "Untolerated taint".
std::string objectionTitle(const Objection& objection);

/// The evidence, to follow the node's name: "needs 500m, 200m free".
std::string objectionText(const Frame& frame, const Objection& objection);

/// How one plugin came to its points for a node that was scored. The last line gives them.
std::vector<Working> scoreWorkings(const Attempt& attempt, NodeId node, std::size_t column);

/// "300 + 200 + 70 + 95", without the zeros.
std::string scoreSumText(const NodeVerdict& verdict);

/// What it means to lead in this score: "it has the most room left".
std::string_view scoreMerit(const ScoreBasis& basis);

} // namespace rollscope
