#pragma once

#include "model/simulation/analysis/summary.h"

#include <span>
#include <string>
#include <vector>

namespace rollscope::explanation {

/// "web", or "shop/web" outside the namespace of the focus.
std::string workloadName(const Frame& frame, WorkloadId workload);

/// "14 s". A run that ends in an outage gives "ends down", since the outage has no length.
std::string downtimeText(const Figures& figures);

/// For a workload whose outcome is "refused", with the API server's reason.
std::string refusalText(const Frame& last, WorkloadId workload);

/// Sentences on what the figures of a Deployment do not show: why its release was refused, when
/// its deadline passed, since when it is down, and that no probe holds its rollout back.
std::vector<std::string> summaryRemarks(const Trace& trace, const Summary& summary);

/// Sentences on failed requests, a rollback, and a release made through another Deployment.
std::vector<std::string> remarksOnTraffic(const Trace& trace, const Summary& focus);

/// "Of the other workloads, cart is down for 11 s." Empty if none of them has a problem.
std::string otherWorkloadsText(const Frame& last, std::span<const Summary> others);

/// The requests that failed after `stretch.from`, up to and including `stretch.to`: "since 0:05,
/// 280 requests have failed and 12 have been cut". If none did, the growth of the queue, or empty.
std::string requestHarmText(const Trace& trace, Interval stretch);

} // namespace rollscope::explanation
