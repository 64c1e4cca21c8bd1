#pragma once

#include "model/kubernetes/kubectl/columns.h"

#include <string>

// A HorizontalPodAutoscaler as kubectl shows it.

namespace rollscope::kubernetes::kubectl {

/// The workload that it has last decided about; null if there is none.
const Workload* scaleTargetOf(const Frame& frame, const Autoscaler& autoscaler);

Columns autoscalerColumns(const Frame& frame, const Autoscaler& autoscaler, const Column& age);
/// The lines after its name and labels.
std::string describeAutoscaler(const Frame& frame, const Autoscaler& autoscaler);
Value autoscalerTree(const Frame& frame, const Autoscaler& autoscaler);

/// Why it has no CPU utilization, in the controller's words. Empty if nothing failed.
std::string metricFailure(const AutoscalerDecision& decision);
/// The message of its SuccessfulRescale Event.
std::string rescaleMessage(const AutoscalerDecision& decision);

} // namespace rollscope::kubernetes::kubectl
