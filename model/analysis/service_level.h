#pragma once

#include "model/trace/trace.h"

#include <set>
#include <span>

namespace rollscope {

/// Three numbers that are easily taken for one.
struct ServiceLevel {
    int desired = 0;
    int ready = 0;
    int serving = 0; ///< those of `ready` that traffic is meant for, and that can answer it
    bool operator==(const ServiceLevel&) const = default;
};

/// The Deployments that traffic is meant for at some time in a run. Without traffic, a Service
/// that never selects the focus belongs to something else, and the focus stands alone.
class TrafficScope {
public:
    explicit TrafficScope(const Trace& trace) : TrafficScope(trace, trace.events()) {}
    /// Knows of no change to the Service after these events.
    TrafficScope(const Trace& trace, std::span<const Event> past);

    const std::set<DeploymentId>& deployments() const { return m_deployments; }
    /// Whether traffic is meant for this ReplicaSet's Pods in this frame.
    bool selects(const Frame& frame, const ReplicaSet& replicaSet) const;
    bool selects(const Frame& frame, const DeploymentState& deployment) const;
    /// Of the Deployments selected in this frame; if there is none, of the focus.
    ServiceLevel levelIn(const Frame& frame) const;

private:
    std::set<DeploymentId> m_deployments;
    bool m_followsService = true;
};

} // namespace rollscope
