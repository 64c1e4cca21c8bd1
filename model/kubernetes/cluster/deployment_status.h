#pragma once

#include "model/base/ids.h"
#include "model/base/time.h"

#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace rollscope::kubernetes {

struct CreationRefusal;

using ConditionReasons = std::vector<std::pair<std::string_view, std::string_view>>;

/// The annotations `desired-replicas` and `max-replicas`, written with every change of size.
struct SizeAnnotations {
    int replicas = 0;
    int ceiling = 0;
    bool operator==(const SizeAnnotations&) const = default;
};

enum class Progress {
    NewReplicaSetCreated,
    FoundNewReplicaSet,
    ReplicaSetUpdated,
    NewReplicaSetAvailable,
    ProgressDeadlineExceeded,
    DeploymentPaused,
    DeploymentResumed,
    ReplicaSetCreateError,
};

std::string_view reasonName(Progress progress);

struct Conditions {
    bool available = false;
    std::optional<Progress> progressing;
    Time lastProgress = 0s; ///< the deadline counts from here
    bool replicaFailure = false;
    std::shared_ptr<const CreationRefusal> revisionRefusal; ///< while a quota refuses the new one

    bool isPastDeadline() const { return progressing == Progress::ProgressDeadlineExceeded; }
    /// Type and reason, as Kubernetes spells them.
    ConditionReasons reasons() const;
    bool operator==(const Conditions&) const = default;
};

/// What a Deployment has and other workloads lack. Each of its revisions is a ReplicaSet.
struct DeploymentStatus {
    Conditions conditions;
    std::map<RevisionId, SizeAnnotations> sizeAnnotations; ///< without deleted ReplicaSets
};

} // namespace rollscope::kubernetes
