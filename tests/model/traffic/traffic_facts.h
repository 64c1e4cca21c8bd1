#pragma once

#include "model/kubernetes/trace/trace.h"
#include "model/kubernetes/traffic/traffic_log.h"

namespace rollscope::testing {

using namespace teaching;

/// The whole run's counts, of one ReplicaSet or of everything.
inline RequestCounts countsOver(const Trace& trace, std::optional<RevisionId> only = {})
{
    TrafficInterval whole;
    for (const TrafficInterval& interval : trace.traffic()->intervals) {
        whole.extend(interval);
    }
    RequestCounts sum;
    int active = 0;
    for (const auto& [revision, counts] : whole.revisions) {
        if (!only || revision == only) {
            sum.extend(counts);
            active += counts.active;
        }
    }
    sum.active = active;
    return sum;
}

inline std::vector<const Event*> decisionsIn(const Trace& trace)
{
    std::vector<const Event*> decisions;
    for (const Event& event : trace.events()) {
        if (event.as<GuardDecided>() != nullptr) {
            decisions.push_back(&event);
        }
    }
    return decisions;
}

} // namespace rollscope::testing
