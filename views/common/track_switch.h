#pragma once

#include "views/common/segmented_control.h"

namespace rollscope::views {

/// Picks the track of a single-track view. It is empty with one track.
struct TrackSwitch : SegmentedControl {
    TrackSwitch() = default;
    TrackSwitch(const Scene& scene, const QRectF& room);

    /// Each segment asks the view for its track.
    void addTargets(View& view, std::vector<Target>& targets) const;
};

} // namespace rollscope::views
