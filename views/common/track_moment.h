#pragma once

#include "views/common/scene.h"

#include <QString>

namespace rollscope::views {

/// One track at one snapshot, and the past that led there. It knows nothing of what follows.
struct TrackMoment {
    TrackMoment(const Story& story, const Snapshot& snapshot, int trackIndex);

    int track = 0;
    const Frame& frame;
    std::span<const Event> past;       ///< every event that has been played
    std::span<const Event> stepEvents; ///< those of them in the present step
    Spotlight spotlight;

    /// The size that a ReplicaSet had before this step, if the step changed it.
    std::optional<int> formerSize(const ReplicaSet& replicaSet) const;
    /// "wants 3", or during the step that changed it, "wants 4 → 3".
    QString wantsText(const ReplicaSet& replicaSet) const;
};

} // namespace rollscope::views
