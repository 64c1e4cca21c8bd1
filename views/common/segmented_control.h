#pragma once

#include "views/common/painted_view.h"

namespace rollscope::views {

/// A row of buttons of which one is selected. With fewer than two choices it is empty.
struct SegmentedControl {
    SegmentedControl() = default;
    /// Left-aligned in `room`, and as wide as the names need if they fit.
    SegmentedControl(QStringList choices, int chosenIndex, const QRectF& room);

    QRectF rect;
    std::vector<QRectF> segments;
    QStringList names;
    int chosen = 0;

    void addChoices(std::vector<HitArea>& targets, int group,
                    const std::function<void(int)>& choose) const;
    void draw(const Canvas& canvas) const;
};

/// Selects the track in a view that shows one track. It is empty if there is only one, or if a
/// chapter chooses the track.
struct TrackSwitch : SegmentedControl {
    TrackSwitch() = default;
    TrackSwitch(const Scene& scene, const QRectF& room);

    /// Adds a target per segment that emits View::trackRequested.
    void addTargets(View& view, std::vector<HitArea>& targets) const;
};

} // namespace rollscope::views
