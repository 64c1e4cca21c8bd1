#pragma once

#include "views/common/segmented_control.h"

namespace rollscope::views {

/// Selects the track in a view that shows one track. It is empty if there is only one.
struct TrackSwitch : SegmentedControl {
    TrackSwitch() = default;
    TrackSwitch(const Scene& scene, const QRectF& room);

    /// Adds a target per segment that emits View::trackRequested.
    void addTargets(View& view, std::vector<Target>& targets) const;
};

} // namespace rollscope::views
