#pragma once

#include "model/scenario/scenario.h"

namespace rollscope {

/// What one Deployment or Pod asks of a cluster over a whole run.
struct Demand {
    std::vector<std::shared_ptr<const PodTemplate>> templates;
    int replicas = 1;
    int mostPods = 1;   ///< at once, surging and draining, whatever the strategy and the timing
    int likelyPods = 1; ///< at once, under its own strategy and its images' times
};

using Demands = std::map<std::string, Demand>;

/// Reports more replicas than the limit.
Demands demandsOf(const Track& track, Problems& problems);

/// Otherwise a Pod is Ready as soon as its containers start.
bool waitsForAProbe(const PodTemplate& podTemplate);

/// Raises `demands` to cover `more` as well.
void mergeDemands(Demands& demands, const Demands& more);

} // namespace rollscope
