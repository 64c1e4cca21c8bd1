#pragma once

#include "views/common/scroll_region.h"
#include "views/common/time_axis.h"

#include <functional>

namespace rollscope::views {

/// A part of a picture that answers to the mouse and the keyboard. Later ones lie on top.
struct Target {
    QRectF rect;
    std::optional<Selection> selection; ///< what a click or Enter selects
    std::function<void()> action;       ///< or what it does
    QString tip;                        ///< plain text; if empty, the selection is described
    int group = 0;                      ///< Tab goes from group to group, Up and Down within all
    bool takesFocus = true;
};

/// What a layout offers to the mouse and the keyboard.
struct Controls {
    std::vector<Target> targets;
    /// A click or a drag seeks; Ctrl+wheel zooms; Shift+wheel or a middle-button drag pans.
    std::vector<TimeAxis> axes;
    /// The wheel and the bar scroll each; so do Up and Down past the first or last target.
    std::vector<ScrollRegion*> regions;

    /// The topmost; null if there is none.
    const Target* targetAt(const QPointF& point) const;
    const TimeAxis* axisAt(const QPointF& point) const;
    /// The next target in a direction that takes focus, and if asked, is in another group.
    std::optional<int> nextFocus(std::optional<int> focus, int direction, bool leavesGroup) const;
    /// Scrolls a region that the focus is about to leave, or that it cannot enter.
    bool scrollByKey(std::optional<int> focus, int direction);
};

/// Empty for an object that the frame does not have yet.
QString describeSelection(const Frame& frame, const Selection& selection);

} // namespace rollscope::views
