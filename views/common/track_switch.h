#pragma once

#include "views/common/painted_view.h"

namespace rollscope {

/// A segmented control that picks the track of a single-track view. It is empty with one track.
struct TrackSwitch {
    TrackSwitch() = default;
    /// From the left of `room`, as wide as the names need and the room allows.
    TrackSwitch(const Scene& scene, const QRectF& room);

    QRectF rect;
    std::vector<QRectF> segments;
    QStringList names;
    int chosen = 0;

    /// Each segment asks the view for its track.
    void addTargets(View& view, std::vector<Target>& targets) const;
    void draw(const Canvas& canvas) const;
};

} // namespace rollscope
