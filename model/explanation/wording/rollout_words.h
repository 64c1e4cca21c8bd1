#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/kubernetes/cluster/frame.h"

#include <string>

namespace rollscope::explanation {

// Phrases about a workload that several kinds of step share.

/// The name of the new version, such as "v2", or "new" if it does not exist yet.
std::string newVersionName(const Frame& frame, const Workload& workload);
/// The name of the one old version that has Pods, or "old".
std::string oldVersionName(const Frame& frame, const Workload& workload);

/// "maxSurge 25%, maxUnavailable 0", "partition 2", or "Recreate".
std::string strategyText(const WorkloadObject& workload);

/// "at most", "4 + maxSurge 1", "5"
CalculationLine maxPodsLine(const Bounds& bounds);
CalculationLine minAvailableLine(const Bounds& bounds);

/// "three v2 Pods"
std::string versionPodsText(std::int64_t count, std::string_view label);

/// "both", "all three": for two or more.
std::string bothOrAll(std::int64_t count);

/// An image without its registry and folders: "whereami:v1.2".
std::string_view shortImage(std::string_view image);

/// A calculation line whose result is a count.
CalculationLine countLine(std::string label, std::string sum, std::int64_t result);

/// "deadline", "0:05 + 600 s", "10:05"
CalculationLine timeLine(std::string label, Time from, Duration wait);

} // namespace rollscope::explanation
