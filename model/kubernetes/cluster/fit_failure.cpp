#include "model/kubernetes/cluster/fit_failure.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::kubernetes {

std::string FitFailure::message() const
{
    if (!rejection.empty()) {
        return rejectionMessage;
    }
    if (nodes == 0) {
        return "no nodes available to schedule pods";
    }
    std::vector<std::string> counts;
    counts.reserve(reasons.size());
    for (const Reason& reason : reasons) {
        counts.push_back(fmt::format("{} {}", reason.nodes, reason.text));
    }
    // Sorted as text, so "10 x" comes before "2 y".
    std::ranges::sort(counts);
    return fmt::format("0/{} nodes are available: {}.", nodes, fmt::join(counts, ", "));
}

} // namespace rollscope::kubernetes
