#pragma once

#include "model/kubernetes/cluster/frame.h"

namespace rollscope::kubernetes {

/// The counts in a Deployment's status. Terminating Pods are in none of them.
struct RolloutStatus {
    int total = 0;
    int updated = 0; ///< of the current template
    int ready = 0;
    int available = 0;

    static RolloutStatus of(const Frame& frame, const DeploymentState& deployment);
    /// Mirrors DeploymentComplete.
    bool isComplete(int replicas) const;
    /// Mirrors DeploymentProgressing.
    bool hasProgressedFrom(const RolloutStatus& last) const;
    bool operator==(const RolloutStatus&) const = default;
};

/// Sets the Progressing condition. Only a new reason restarts its clock (SetDeploymentCondition).
void setProgress(Conditions& conditions, Progress progress, Time now);

/// Mirrors checkPausedConditions.
void notePause(Conditions& conditions, bool paused, Time now);

/// Mirrors syncRolloutStatus.
void noteProgress(Conditions& conditions, const RolloutStatus& status, const RolloutStatus& last,
                  int replicas, bool pastDeadline, Time now);

RolloutWait waitOf(const Frame& frame, const DeploymentState& deployment);

/// Whether any Pod of an old ReplicaSet exists, terminating or not (oldPodsRunning).
bool hasOldPods(const Frame& frame, const DeploymentState& deployment);

} // namespace rollscope::kubernetes
