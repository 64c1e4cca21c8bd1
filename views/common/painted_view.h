#pragma once

#include "views/common/canvas.h"
#include "views/common/scroll_region.h"
#include "views/common/time_axis.h"
#include "views/common/view.h"

#include <functional>

namespace rollscope {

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
};

/// A view that is one painted picture, in design units. This class scales it, and handles
/// clicks, tooltips, keyboard focus, scrolling and the gestures of time axes.
class PaintedView : public View {
    Q_OBJECT

public:
    explicit PaintedView(QWidget* parent = nullptr);

    /// Those of the present scene and size, in design units.
    const Controls& controls();
    /// Which of its targets the keyboard is on, once it has been used here.
    std::optional<int> focusedTarget() const { return m_focus; }
    /// Pixels to a design unit: the scene's scale, or less where room is short.
    double drawnScale() const;
    QString tipOf(const Target& target) const;
    /// As a click does.
    void activate(const Target& target);

signals:
    /// By a right click, or by the Menu key or Shift+F10 on the target that has the focus.
    void menuRequested(const rollscope::Selection& subject, const QPoint& onScreen);

protected:
    /// Called before painting, whenever the scene, the size or a scroll position has changed,
    /// and never without a story. The area leaves a margin at the widget's edges.
    virtual Controls layOut(const QRectF& area) = 0;
    virtual void paint(const Canvas& canvas) const = 0;
    /// The tooltip at a point. The base gives that of the target there.
    virtual QString tipAt(const QPointF& point) const;
    /// In design units. With less room than this, the picture shrinks rather than crowds.
    virtual QSizeF leastArea() const;
    /// For a change in the view's own state.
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
    const Target* targetAt(const QPointF& point) const;
    const TimeAxis* axisAt(const QPointF& point) const;
    Interval wholeRun() const;
    void requestMenuByKey();
    void dragTo(const QPointF& point);
    bool turnTimeWheel(const QWheelEvent& event);
    /// To the next target in a direction that takes focus, and if asked, is in another group.
    bool moveFocus(int direction, bool leavesGroup);
    /// Scrolls a region that the focus is about to leave, or that it cannot enter.
    bool scrollByKey(int direction);

    Controls m_controls;
    std::optional<QSize> m_laidOutFor;
    std::optional<int> m_focus; ///< a target, once the keyboard has been used
    Drag m_drag;
    int m_wheelTurn = 0; ///< what a fine wheel has turned, short of a whole item
};

} // namespace rollscope
