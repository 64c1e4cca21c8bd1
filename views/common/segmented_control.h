#pragma once

#include "views/common/painted_view.h"

namespace rollscope::views {

/// A row of names, of which one is chosen. It is empty with fewer than two.
struct SegmentedControl {
    SegmentedControl() = default;
    /// From the left of `room`, as wide as the names need and the room allows.
    SegmentedControl(QStringList choices, int chosenIndex, const QRectF& room);

    QRectF rect;
    std::vector<QRectF> segments;
    QStringList names;
    int chosen = 0;

    void addChoices(std::vector<Target>& targets, int group,
                    const std::function<void(int)>& choose) const;
    void draw(const Canvas& canvas) const;
};

} // namespace rollscope::views
