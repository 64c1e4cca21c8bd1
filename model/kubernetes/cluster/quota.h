#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <optional>

namespace rollscope::kubernetes {

inline constexpr std::string_view replicaSetCountKey = "count/replicasets.apps";

/// An object's kind as quotas and refusals name it: "services", "deployments.apps".
std::string resourceNameOf(const Value& tree);

/// Whether such a Pod is in the quota's namespace and in all of its scopes.
bool quotaCovers(const ResourceQuota& quota, const PodTemplate& podTemplate);

/// What one such Pod counts against a limit.
Amount quotaUsage(const PodTemplate& podTemplate, const ResourceQuota::Limit& limit);

/// What is used of one limit. Unbound and terminating Pods count.
Amount quotaUsed(const Frame& frame, const ResourceQuota& quota, const ResourceQuota::Limit& limit);

/// Why one more Pod of this template would be refused, if it would (QuotaV1Pod).
std::optional<CreationRefusal> checkQuotas(const Frame& frame, const PodTemplate& podTemplate);

/// Likewise for writing an object of any other kind. `before` is absent if the object is new.
std::optional<CreationRefusal> checkQuotas(const Frame& frame, const Value& before,
                                           const Value& after);

/// Likewise for one more ReplicaSet.
std::optional<CreationRefusal> checkReplicaSetQuotas(const Frame& frame,
                                                     const std::string& namespaceName);

} // namespace rollscope::kubernetes
