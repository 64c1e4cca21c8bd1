#include "model/kubernetes/scheduler/default_plugins.h"

#include <algorithm>
#include <cmath>

namespace rollscope::kubernetes {

double ResourceUse::fraction() const
{
    return std::min(1.0, static_cast<double>(requested) / static_cast<double>(allocatable));
}

/// balancedResourceScorer
RawScore ResourceBalance::raw() const
{
    const double deviation =
        uses.size() == 2 ? std::abs((uses[0].fraction() - uses[1].fraction()) / 2) : 0;
    return static_cast<RawScore>((1 - deviation) * fullScore);
}

ScorePointer balanceScore(const Frame& frame, const Pod& pod)
{
    const Resources& requests = pod.podTemplate->requests;
    if (requests.of(cpuResource) == 0 && requests.of(memoryResource) == 0) {
        return nullptr;
    }
    return nodeScore(frame, Scaling::None, [&requests](const NodeInfo& node) {
        ResourceBalance balance;
        for (const std::string_view resource : {cpuResource, memoryResource}) {
            if (const Amount allocatable = node.object.allocatable.of(resource); allocatable > 0) {
                balance.uses.push_back(
                    {resource, node.state.used(resource) + requests.of(resource), allocatable});
            }
        }
        return balance;
    });
}

} // namespace rollscope::kubernetes
