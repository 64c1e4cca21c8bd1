#pragma once

#include "model/kubernetes/api/deployment.h"

#include <map>
#include <set>

namespace rollscope::kubernetes {

/// The peak needs of one Deployment or Pod over a run, used to size a generated cluster.
struct Demand {
    std::vector<std::shared_ptr<const PodTemplate>> templates; ///< in order, from that of t = 0
    int replicas = 1;                                          ///< the most that it is scaled to
    int mostPods = 1;   ///< with surge and terminating Pods, for any strategy and timing
    int likelyPods = 1; ///< the same, for its own strategy and its images' timings
};

/// By "Kind/namespace/name".
using Demands = std::map<std::string, Demand>;

std::string demandKey(const Deployment& deployment);

/// The host ports that the templates use, each with its protocol.
std::set<std::pair<int, std::string>> hostPortsOf(const Demand& demand);

/// Whether any container has a readiness or startup probe. If not, the Pod is Ready once it starts.
bool waitsForAProbe(const PodTemplate& podTemplate);

/// Merges `more` into `demands`, taking the larger counts and appending the templates.
void mergeDemands(Demands& demands, const Demands& more);

} // namespace rollscope::kubernetes
