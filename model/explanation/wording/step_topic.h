#pragma once

#include "model/kubernetes/trace/trace.h"

#include <optional>

namespace rollscope::explanation {

/// What a step is about. An event without a topic is minor, and gets no step of its own.
enum class StepTopic {
    Command,
    Fault,
    Guard,

    NewRevision,
    ScaleUp,
    ScaleDown,
    ProportionalScale,
    HistoryCleanup,
    Deadline,
    Complete,
    Replace,
    ControllerCreatesPod, ///< a StatefulSet or a DaemonSet creates a Pod
    ControllerDeletesPod, ///< or deletes one
    Held,                 ///< by a partition, or by OnDelete
    Refused,
    Available,

    Autoscale,
    AutoscalerHolds,
    NodeRequest,
    NodeAdded,

    Evicted,
    EvictionRefused,
    DrainDone,
    Unreachable,
    RouteRemoved,
    NoRoute,
    Registered,

    Bound,
    Unschedulable,
    Preempts,
    Gated,

    VolumeBusy,
    VolumeFreed,
    Pulled,
    PullFailed,
    ConfigMissing,
    InitDone,
    LockWait,
    LockAcquired,
    Fetched,
    Loaded,
    Broken,
    StartupPassed,
    GateWait,
    Ready,
    Unready,
    ProbeKill,
    Exited,
    Restarted,
    Sigterm,
    NeededContainerExited,
    Gone,
    RecordedEdit, ///< in a log, a change of a workload
    Recorded,     ///< in a log, another event whose reason is not known
};

/// Returns nothing for a minor event. `before` is the frame just before the event.
std::optional<StepTopic> topicOf(const Trace& trace, const Event& event, const Frame& before);

} // namespace rollscope::explanation
