#pragma once

#include "model/cluster/frame.h"

#include <optional>

namespace rollscope {

/// What one such Pod counts against a limit.
Amount quotaUsage(const PodTemplate& podTemplate, const ResourceQuota::Limit& limit);

/// What a quota's namespace uses of one limit. Unbound and terminating Pods count.
Amount quotaUsed(const Frame& frame, const ResourceQuota& quota, const ResourceQuota::Limit& limit);

/// Why one more Pod of this template would be refused, if it would (QuotaV1Pod).
std::optional<QuotaRefusal> checkQuotas(const Frame& frame, const PodTemplate& podTemplate);

} // namespace rollscope
