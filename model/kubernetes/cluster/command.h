#pragma once

#include "model/base/ids.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

enum class CommandKind {
    Unknown,
    Get,
    Describe,
    Logs,
    RolloutStatus,
    RolloutHistory,
    RolloutUndo,
    RolloutPause,
    RolloutResume,
    RolloutRestart,
    SetImage,
    SetEnv,
    SetResources,
    SetSelector,
    Scale,
    Annotate,
    Label,
    Patch,
    Apply,
    Delete,
    Cordon,
    Uncordon,
    Drain,
    Taint,
};

/// The words after "kubectl": "set image", "rollout undo". Empty for Unknown.
std::string_view commandWords(CommandKind kind);

/// A kubectl line and what it printed.
struct Command {
    std::string line;
    CommandKind kind = CommandKind::Unknown;
    bool ok = false;
    bool scalesPastLimit = false; ///< it asked for more replicas than Rollscope simulates
    std::string output;           ///< standard output, then standard error, without trailing blanks
    std::optional<WorkloadId> workload;   ///< the one that it names, if that exists
    std::optional<RevisionId> undoTarget; ///< the revision that an undo selected
    /// The workloads whose new template or selector the API server refused.
    std::vector<WorkloadId> refusedReleases;
};

} // namespace rollscope::kubernetes
