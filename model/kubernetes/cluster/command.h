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
    Autoscale,
    Annotate,
    Label,
    Patch,
    Apply,
    Diff,
    Delete,
    Cordon,
    Uncordon,
    Drain,
    Taint,
    Create,
    Replace,
    Expose,
    Run,
    Edit,
    Wait,
    Exec,
    Debug,
    Events,
    Top,
    Explain,
    ApiResources,
    Version,
    ClusterInfo,
    Config,
    Auth,
};

/// The words after "kubectl": "set image", "rollout undo". Empty for Unknown.
std::string_view commandWords(CommandKind kind);

/// Whether such a command never changes the cluster.
bool onlyReads(CommandKind kind);

/// An object that a command could not write.
struct RefusedWrite {
    std::string kind;
    std::string name;
    std::string reason; ///< on one line
    /// The workload, if the write would have changed its template or selector.
    std::optional<WorkloadId> release;
};

/// The longest way by which a command's request was answered without an error.
enum class RequestPath { None, ToPod, ThroughService };

/// A kubectl line and what it printed.
struct Command {
    std::string line;
    std::string wholeLine; ///< of its script entry, if that joins several commands
    CommandKind kind = CommandKind::Unknown;
    bool ok = false;
    bool isDryRun = false;
    bool scalesPastLimit = false; ///< it asked for more replicas than Rollscope simulates
    bool skipsChange = false;     ///< it is not simulated, and could change a real cluster
    bool continuesLine = false;   ///< it follows another command of the same script entry
    bool readsPods = false;       ///< it found Pods, their controllers or their endpoints
    std::string output;           ///< standard output, then standard error, without trailing blanks
    std::optional<WorkloadId> workload;      ///< the one that it names, if that exists
    std::optional<RevisionId> undoTarget;    ///< the revision that an undo selected
    std::vector<RefusedWrite> refusedWrites; ///< empty for a dry run
    RequestPath served = RequestPath::None;
};

} // namespace rollscope::kubernetes
