#pragma once

#include "model/scenario/scenario.h"

#include <set>

namespace rollscope {

/// What a Deployment becomes over a track, as far as its script shows without being played.
struct Reach {
    std::vector<std::shared_ptr<const Deployment>> versions; ///< the first is as written
    int replicas = 0;                                        ///< the most
    int releases = 0;                                        ///< lines that may change its template
    std::set<std::string> images;
};

/// By "namespace/name". Reports a script that scales past the limit.
std::map<std::string, Reach> reachOf(const Track& track, Problems& problems);

} // namespace rollscope
