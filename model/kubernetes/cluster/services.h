#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <vector>

namespace rollscope::kubernetes {

/// Sets Workload::services from the Services that select each workload in this frame,
/// which is that of t = 0.
void linkServices(Frame& frame);

/// The Services through which a workload takes requests. If it has none, this holds one null,
/// which stands for requests that go straight to its Pods.
std::vector<const Service*> servicesOf(const Workload& workload);

/// Whether a Service selects a Pod. With a null Service, whether the workload owns it.
bool isServiceBackend(const Frame& frame, const Pod& pod, const Service* service,
                      WorkloadId workload);

/// Whether a Service selects a workload's template, or some of the Pods that it has.
bool selectsWorkload(const Frame& frame, const Service& service, const Workload& workload);

/// The Pods behind one Service.
struct ServicePodCounts {
    int desired = 0; ///< the replicas of the workloads that it selects
    int ready = 0;   ///< those workloads' Ready Pods
    int serving = 0; ///< its endpoints that answer every request
    bool operator==(const ServicePodCounts&) const = default;
};

/// If the Service is null or selects nothing, `desired` and `ready` are the workload's.
ServicePodCounts servicePodCounts(const Frame& frame, const Service* service, WorkloadId workload);
/// The level of the workload's Service or, if it has several, of the one with the fewest serving
/// Pods.
ServicePodCounts servicePodCounts(const Frame& frame, WorkloadId workload);

} // namespace rollscope::kubernetes
