#pragma once

#include "model/scenario/document.h"
#include "model/scenario/view_kind.h"
#include "model/trace/trace.h"

#include <cstdint>
#include <stop_token>

namespace rollscope {

/// What one run shows of a pitfall.
struct PitfallRun {
    std::shared_ptr<const Deployment> deployment; ///< as the run leaves it
    /// Requests that fail, containers killed or undos refused; 1 for a rollout that never ends.
    std::int64_t harm = 0;
    std::optional<Duration> duration;
};

/// A weakness of a Deployment as written, with the run that proves it.
struct Pitfall {
    enum class Kind {
        NoReadinessProbe,
        NoRoomToSurge,
        LivenessKillsStart,
        GraceCutsDrain,
        SingleWriterVolume,
        NoHistory,
    };

    Kind kind = Kind::NoReadinessProbe;
    Document proof; ///< it has two tracks: as written, and with the fix
    ViewKind view = ViewKind::Pods;
    Duration start = 0s; ///< of the release
    Duration stop = 0s;  ///< of what runs now: preStop and drain
    PitfallRun written;
    PitfallRun fixed;
};

/// Those of the first track, whose run is given. Each has been played: it does harm as written,
/// and with its fix does less and finishes. Throws Cancelled.
std::vector<Pitfall> pitfallsOf(const Document& document, const Trace& firstTrack,
                                const std::stop_token& stop = {});

} // namespace rollscope
