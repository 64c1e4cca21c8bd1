#pragma once

#include "model/explanation/wording/finding_context.h"

#include <optional>

namespace rollscope::explanation {

// Advice for requests that the API server or a kubelet rejects.

/// A quota or a LimitRange refuses a ReplicaSet's Pods, or a quota the ReplicaSet itself.
Advice adviceOnQuota(const FindingContext& context);

/// Why a quota refuses a Deployment's new ReplicaSet.
Advice adviceOnReplicaSetQuota(const Frame& frame, const Metadata& workload,
                               const CreationRefusal& refusal);

/// Why a LimitRange refuses a ReplicaSet's Pods, without a headline.
Advice adviceOnLimitRange(const Frame& frame, const PodTemplate& podTemplate,
                          const CreationRefusal& refusal);

/// Why the kubelet has rejected a Pod that names its node, and what follows from that.
std::string kubeletRejectionText(const Pod& pod);

/// A PodDisruptionBudget blocks a drain from evicting the Pods.
Advice adviceOnDisruptionBudget(const FindingContext& context);

/// Why an eviction is refused, without a headline. Returns nothing if the only reason is that too
/// few Pods are Ready.
std::optional<Advice> adviceOnDisruptionBudgetProblem(const Frame& frame, const Pod& pod,
                                                      const DisruptionBudget& budget);

} // namespace rollscope::explanation
