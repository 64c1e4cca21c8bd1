#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <vector>

namespace rollscope::kubernetes {

/// Sets DeploymentState::services from the Services that select each Deployment in this frame,
/// which is that of t = 0.
void linkServices(Frame& frame);

/// The Services through which a Deployment takes requests. If it has none, this holds one null,
/// which stands for requests that go straight to its Pods.
std::vector<const Service*> servicesOf(const DeploymentState& deployment);

/// Whether a Service selects a Pod. With a null Service, whether the Deployment owns it.
bool isBehind(const Frame& frame, const Pod& pod, const Service* service, DeploymentId deployment);

/// Whether a Service selects a Deployment's template, or some of the Pods that it has.
bool selectsDeployment(const Frame& frame, const Service& service,
                       const DeploymentState& deployment);

/// The Pods behind one Service.
struct ServiceLevel {
    int desired = 0; ///< the replicas of the Deployments that it selects
    int ready = 0;   ///< those Deployments' Ready Pods
    int serving = 0; ///< its endpoints that answer every request
    bool operator==(const ServiceLevel&) const = default;
};

/// If the Service is null or selects nothing, `desired` and `ready` are the Deployment's.
ServiceLevel serviceLevel(const Frame& frame, const Service* service, DeploymentId deployment);
/// The level of the Deployment's Service or, if it has several, of the one with the fewest serving
/// Pods.
ServiceLevel serviceLevel(const Frame& frame, DeploymentId deployment);

} // namespace rollscope::kubernetes
