#pragma once

#include "views/cluster/cluster_picture.h"
#include "views/common/scene.h"

#include <optional>
#include <vector>

namespace rollscope::views {

/// What one actor does in a step, and to what. A node is given by its own id, even in a pool.
struct StepAction {
    /// The actor, if it is in the picture. Otherwise the wordings name it.
    std::optional<ItemKey> from;
    std::vector<ItemKey> to;
    QStringList wordings; ///< longest first
    bool isHarm = false;
};

/// What happens in one track in the step that has just been played.
struct StepCause {
    std::vector<StepAction> actions;
    /// The step's first PodBound or PodUnschedulable in which the scheduler took part, or null.
    const Event* attempt = nullptr;
    int boundPods = 0;
    const WorkloadWritten* release = nullptr; ///< a change of template, or null
};

/// Empty if the track takes no part in the step, or if time has passed since.
StepCause causeOf(const Story& story, const Snapshot& snapshot, const TrackSnapshot& track);

} // namespace rollscope::views
