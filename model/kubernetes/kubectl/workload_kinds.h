#pragma once

#include "model/kubernetes/kubectl/columns.h"
#include "model/kubernetes/kubectl/resource.h"

#include <string>

namespace rollscope::kubernetes::kubectl {

// What kubectl shows of a StatefulSet and of a DaemonSet.

/// The row of `kubectl get`, without the columns of the template.
Columns statefulSetColumns(const Frame& frame, const Workload& set, const Column& age);
Columns daemonSetColumns(const Frame& frame, const Workload& set, const Column& age);

Value statefulSetStatusTree(const Frame& frame, const Workload& set);
Value daemonSetStatusTree(const Frame& frame, const Workload& set);

// Each returns tab-separated lines, for alignedDescription.
std::string describeStatefulSet(const Frame& frame, const Resource& resource);
std::string describeDaemonSet(const Frame& frame, const Resource& resource);

/// One line of `rollout status`.
struct RolloutProgress {
    std::string line;
    bool isDone = false;
};

RolloutProgress statefulSetProgress(const Frame& frame, const Workload& set);
RolloutProgress daemonSetProgress(const Frame& frame, const Workload& set);

} // namespace rollscope::kubernetes::kubectl
