#pragma once

#include "model/base/layers.h"

#include <string>
#include <vector>

namespace rollscope::kubernetes {

/// The scheduler's filters, in the order that it runs them.
enum class Filter {
    NodeUnschedulable,
    TaintToleration,
    NodeAffinity,
    NodePorts,
    NodeResourcesFit,
    VolumeRestrictions,
    PodTopologySpread,
    InterPodAffinity,
};

/// Why a Pod could not be scheduled. Pods of one template that fail together share one instance.
struct FitFailure {
    struct Reason {
        Filter filter = Filter::NodeResourcesFit;
        std::string text;     ///< the scheduler's own words: "Insufficient cpu"
        std::string resource; ///< for NodeResourcesFit
        int nodes = 0;
        bool operator==(const Reason&) const = default;
    };

    int nodes = 0;
    std::vector<Reason> reasons;
    /// For a Pod that names its node, the kubelet's reason, "OutOfcpu", and its message.
    std::string rejection;
    std::string rejectionMessage;

    /// "0/3 nodes are available: 3 Insufficient cpu." (FitError.Error)
    std::string message() const;
    bool operator==(const FitFailure&) const = default;
};

} // namespace rollscope::kubernetes
