#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <optional>

namespace rollscope::kubernetes {

inline constexpr std::string_view replicaSetCountKey = "count/replicasets.apps";

/// An object's kind as quotas and refusals name it: "services", "deployments.apps".
std::string resourceNameOf(const Value& tree);

/// Whether such a Pod is in the quota's namespace and in all of its scopes.
bool quotaCovers(const ResourceQuota& quota, const PodTemplate& podTemplate);

/// How much of a quota's limit one Pod of this template uses.
Amount quotaUsage(const PodTemplate& podTemplate, const ResourceQuota::Limit& limit);

/// The current usage of one limit. Pending and terminating Pods count.
Amount quotaUsed(const Frame& frame, const ResourceQuota& quota, const ResourceQuota::Limit& limit);

/// Why one more Pod of this template would be refused, if it would (QuotaV1Pod).
std::optional<CreationRefusal> checkQuotas(const Frame& frame, const PodTemplate& podTemplate);

/// Why a quota would refuse writing an object other than a Pod. `before` is absent if it is new.
std::optional<CreationRefusal> checkQuotas(const Frame& frame, const Value& before,
                                           const Value& after);

/// Why a quota would refuse one more ReplicaSet, if it would.
std::optional<CreationRefusal> checkReplicaSetQuotas(const Frame& frame,
                                                     const std::string& namespaceName);

} // namespace rollscope::kubernetes
