#pragma once

#include "model/kubernetes/cluster/frame.h"

namespace rollscope::kubernetes {

/// The CPU that containers use at one time, by Rollscope's own model: Ready Pods share the `load`
/// and the cost of the `traffic` evenly, and a container that has just started adds its `startCpu`.
class CpuUsage {
public:
    CpuUsage(const Frame& frame, Time now);

    /// Whether the scenario says anything about the CPU that this workload's Pods use.
    static bool isKnown(const Frame& frame, const Workload& workload);
    /// Whether it states a load or the cost of requests, and not only start-up CPU.
    static bool isDemandKnown(const Frame& frame, const Workload& workload);

    Amount of(const Pod& pod, std::size_t container) const;
    Amount of(const Pod& pod) const;

private:
    const Frame& m_frame;
    Time m_now;
    const Service* m_entry = nullptr;
    Amount m_loadShare = 0;
    Amount m_trafficShare = 0;
};

} // namespace rollscope::kubernetes
