#pragma once

#include "model/kubernetes/trace/trace.h"

#include <optional>

namespace rollscope::explanation {

/// The things that a teacher would stop for. Any other event is bookkeeping.
enum class StepTopic {
    Command,
    Fault,
    Guard,

    NewSet,
    Grow,
    Shrink,
    Share,
    Trim,
    Deadline,
    Complete,
    Replace,
    Refused,
    Available,

    Evicted,
    EvictionRefused,
    DrainDone,
    Unreachable,
    RouteRemoved,

    Bound,
    NoFit,

    VolumeBusy,
    VolumeFreed,
    Pulled,
    PullFailed,
    ConfigMissing,
    InitDone,
    LockWait,
    LockWon,
    Fetched,
    Loaded,
    Broken,
    StartupPassed,
    Ready,
    Unready,
    ProbeKill,
    Exited,
    Restarted,
    Sigterm,
    Gone,
};

/// Nothing for bookkeeping. The frame is the one just before the event.
std::optional<StepTopic> topicOf(const Trace& trace, const Event& event, const Frame& before);

} // namespace rollscope::explanation
