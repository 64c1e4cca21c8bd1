#pragma once

#include "views/common/scene.h"

#include <QStringList>

namespace rollscope::views {

/// One track at one snapshot: its frame and the events so far, but nothing from the future.
struct TrackMoment {
    TrackMoment(const Story& story, const Snapshot& snapshot, int trackIndex);

    int track = 0;
    const Frame& frame;
    std::span<const Event> past;       ///< every event that has been played
    std::span<const Event> stepEvents; ///< the played events of the current step
    Spotlight spotlight;

    /// The size that a ReplicaSet had before this step, if the step changed it.
    std::optional<int> formerSize(const ReplicaSet& replicaSet) const;
    /// A ReplicaSet's desired size, longest wording first: "3 desired" and "3". In the step that
    /// changed it, "4 → 3 desired" and "4 → 3".
    QStringList desiredWordings(const ReplicaSet& replicaSet) const;
};

} // namespace rollscope::views
