#pragma once

#include "model/analysis/summary.h"

#include <span>

namespace rollscope {

// Figures::downtime is all the time with no Ready Pod. But a Deployment that begins with no
// replicas is not down while its first Pods start, since there was no service to lose.

/// When the focus Deployment first has service to lose: longAgo if it begins with replicas, and
/// otherwise when its first Pod is Ready, which may be never.
Time inServiceFrom(const Track& track, const Summary& summary);

/// The outages from then on.
std::span<const Interval> timesDown(const Track& track, const Summary& summary);

/// How long those have lasted by some time.
Duration timeDown(const Track& track, const Summary& summary, Time until = never);

} // namespace rollscope
