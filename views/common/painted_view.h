#pragma once

#include "views/common/canvas.h"
#include "views/common/targets.h"
#include "views/common/view.h"

namespace rollscope::views {

/// What a view has while presenting on the smallest screen, in design units.
inline constexpr double presentedHeight = 380;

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
    void menuRequested(const rollscope::views::Selection& subject, const QPoint& onScreen);

protected:
    /// Called before painting, whenever the scene, the size or a scroll position has changed,
    /// and never without a story. The area leaves a margin at the widget's edges.
    virtual Controls layOut(const QRectF& area) = 0;
    virtual void paint(const Canvas& canvas) const = 0;
    /// The tooltip at a point. The base gives that of the target there.
    virtual QString tipAt(const QPointF& point) const;
    /// In design units. With less room than this, the picture shrinks rather than crowds.
    /// It is never higher than presentedHeight.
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
    Interval wholeRun() const;
    void requestMenuByKey();
    void dragTo(const QPointF& point);
    bool turnTimeWheel(const QWheelEvent& event);
    bool moveFocus(int direction, bool leavesGroup);

    Controls m_controls;
    std::optional<QSize> m_laidOutFor;
    std::optional<int> m_focus; ///< a target, once the keyboard has been used
    Drag m_drag;
    int m_wheelTurn = 0; ///< what a fine wheel has turned, short of a whole item
};

} // namespace rollscope::views
