#pragma once

#include "model/base/layers.h"
#include "views/common/canvas.h"
#include "views/common/scroll_region.h"
#include "views/common/time_axis.h"
#include "views/common/view.h"

#include <functional>

namespace rollscope::views {

/// An area of a view that responds to the mouse and the keyboard. Later targets are on top.
struct HitArea {
    QRectF rect;
    std::optional<Selection> selection; ///< what a click or Enter selects
    std::function<void()> action;       ///< what a click or Enter runs
    QString tip;                        ///< plain text; if empty, the selection is described
    int group = 0; ///< Tab moves between groups; Up and Down visit every target
    bool takesFocus = true;
};

/// The interactive parts of a layout.
struct HitAreas {
    std::vector<HitArea> targets;
    /// A click or a drag seeks; Ctrl+wheel zooms; Shift+wheel or a middle-button drag pans.
    std::vector<TimeAxis> axes;
    /// Scrolled by the wheel, by the scroll bar, and by Up or Down past the first or last target.
    std::vector<ScrollRegion*> regions;

    /// The topmost target at a point, or null.
    const HitArea* targetAt(const QPointF& point) const;
    const TimeAxis* axisAt(const QPointF& point) const;
    /// The next focusable target in a direction (1 or -1). With `leavesGroup`, it skips the focused
    /// target's group.
    std::optional<int> nextFocus(std::optional<int> focus, int direction, bool leavesGroup) const;
    /// Scrolls a region that the focus is about to leave or that has no focusable target. Returns
    /// whether it scrolled.
    bool scrollByKey(std::optional<int> focus, int direction);
};

/// The height of a view when presenting on the smallest supported screen, in design units.
inline constexpr double minPresentingViewHeight = 380;

/// Base class for views that paint themselves in design units. It handles scaling, clicks,
/// tooltips, keyboard focus, scrolling, and seeking and zooming on time axes.
class PaintedView : public View {
    Q_OBJECT

public:
    explicit PaintedView(QWidget* parent = nullptr);

    /// The interactive parts for the current scene and size. Lays out first if needed.
    const HitAreas& controls();
    /// The index of the target with keyboard focus; nothing until the keyboard is used.
    std::optional<int> focusedTarget() const { return m_focus; }
    /// Pixels per design unit: Scene::scale, or less if the widget is smaller than minimumArea.
    double drawnScale() const;
    QString tipOf(const HitArea& target) const;
    /// Selects the target and runs its action, like a click.
    void activate(const HitArea& target);

signals:
    /// Emitted on a right click, or on the Menu key or Shift+F10 for the focused target.
    void menuRequested(const rollscope::views::Selection& subject, const QPoint& onScreen);

protected:
    /// Called before painting when the scene, the size or a scroll position has changed. The scene
    /// always has a story. `area` is the widget without its margins.
    virtual HitAreas layOut(const QRectF& area) = 0;
    virtual void paint(const Canvas& canvas) const = 0;
    /// The tooltip at a point. By default, that of the target there.
    virtual QString tipAt(const QPointF& point) const;
    /// The smallest size that the layout needs, in design units; a smaller widget is drawn scaled
    /// down. The height must not exceed minPresentingViewHeight.
    virtual QSizeF minimumArea() const;
    /// Schedules a new layout and a repaint. Call it when the view's own state changes.
    void invalidate();

    void sceneChanged() override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool event(QEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Seeking {
        TimeScale scale;
    };
    struct Panning {
        TimeScale scale;
        double grabbed = 0;
    };
    using Drag = std::variant<std::monostate, Seeking, Panning, ScrollRegion*>;

    QPointF designPoint(const QPointF& point) const { return point / drawnScale(); }
    Interval wholeRun() const;
    void requestMenuByKey();
    void dragTo(const QPointF& point);
    bool handleAxisWheel(const QWheelEvent& event);
    bool moveFocus(int direction, bool leavesGroup);

    HitAreas m_controls;
    std::optional<QSize> m_laidOutFor;
    std::optional<int> m_focus; ///< index of the focused target
    Drag m_drag;
    int m_wheelRemainder = 0; ///< wheel rotation that has not yet scrolled a whole item
};

} // namespace rollscope::views
