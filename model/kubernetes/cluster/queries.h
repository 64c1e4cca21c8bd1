#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <optional>
#include <vector>

namespace rollscope::kubernetes {

/// Whether one of that Deployment's ReplicaSets made the Pod.
bool belongsTo(const Frame& frame, const Pod& pod, DeploymentId deployment);

/// Whether one of its containers runs, and waits for its image's `exclusive` lock.
bool awaitsLock(const Pod& pod);

/// Whether the container's program has loaded and can serve, warm or not.
bool canServe(const ContainerStatus& container);

/// A Service without a selector selects no Pod.
bool serviceSelects(const Service& service, const PodTemplate& podTemplate);

/// Where a Service's port sends to; nothing if it names a port that the Pod lacks.
std::optional<int> targetPortOf(const ServicePort& port, const Pod& pod);

/// The Deployment's ReplicaSets in ascending order of revision.
std::vector<ReplicaSetId> replicaSetsByRevision(const Frame& frame,
                                                const DeploymentState& deployment);

/// The ReplicaSets that revisionHistoryLimit has deleted while their Pods are still terminating.
std::vector<ReplicaSetId> deletedReplicaSetsWithPods(const Frame& frame,
                                                     const DeploymentState& deployment);

} // namespace rollscope::kubernetes
