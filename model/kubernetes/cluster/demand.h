#pragma once

#include "model/kubernetes/api/deployment.h"

#include <map>
#include <set>

namespace rollscope::kubernetes {

/// What one Deployment or Pod asks of a cluster over a whole run.
struct Demand {
    std::vector<std::shared_ptr<const PodTemplate>> templates; ///< in order, from that of t = 0
    int replicas = 1;                                          ///< the most that it is scaled to
    int mostPods = 1;   ///< at once, surging and draining, whatever the strategy and the timing
    int likelyPods = 1; ///< at once, under its own strategy and its images' times
};

/// By "Kind/namespace/name".
using Demands = std::map<std::string, Demand>;

std::string demandKey(const Deployment& deployment);

/// Each with its protocol.
std::set<std::pair<int, std::string>> hostPortsOf(const Demand& demand);

/// Otherwise a Pod is Ready as soon as its containers start.
bool waitsForAProbe(const PodTemplate& podTemplate);

/// Raises `demands` to cover `more` as well.
void mergeDemands(Demands& demands, const Demands& more);

} // namespace rollscope::kubernetes
