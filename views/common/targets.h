#pragma once

#include "views/common/scroll_region.h"
#include "views/common/time_axis.h"

#include <functional>

namespace rollscope::views {

/// An area of a view that responds to the mouse and the keyboard. Later targets are on top.
struct Target {
    QRectF rect;
    std::optional<Selection> selection; ///< what a click or Enter selects
    std::function<void()> action;       ///< what a click or Enter runs
    QString tip;                        ///< plain text; if empty, the selection is described
    int group = 0; ///< Tab moves between groups; Up and Down visit every target
    bool takesFocus = true;
};

/// The interactive parts of a layout.
struct Controls {
    std::vector<Target> targets;
    /// A click or a drag seeks; Ctrl+wheel zooms; Shift+wheel or a middle-button drag pans.
    std::vector<TimeAxis> axes;
    /// Scrolled by the wheel, by the scroll bar, and by Up or Down past the first or last target.
    std::vector<ScrollRegion*> regions;

    /// The topmost target at a point, or null.
    const Target* targetAt(const QPointF& point) const;
    const TimeAxis* axisAt(const QPointF& point) const;
    /// The next focusable target in a direction (1 or -1). With `leavesGroup`, it skips the focused
    /// target's group.
    std::optional<int> nextFocus(std::optional<int> focus, int direction, bool leavesGroup) const;
    /// Scrolls a region that the focus is about to leave or that has no focusable target. Returns
    /// whether it scrolled.
    bool scrollByKey(std::optional<int> focus, int direction);
};

/// A tooltip for an object; empty if the object does not exist in this frame yet.
QString describeSelection(const Frame& frame, const Selection& selection);

} // namespace rollscope::views
