#pragma once

#include "views/common/canvas.h"
#include "views/common/targets.h"
#include "views/common/view.h"

namespace rollscope::views {

/// The height of a view when presenting on the smallest supported screen, in design units.
inline constexpr double presentedHeight = 380;

/// Base class for views that paint themselves in design units. It handles scaling, clicks,
/// tooltips, keyboard focus, scrolling, and seeking and zooming on time axes.
class PaintedView : public View {
    Q_OBJECT

public:
    explicit PaintedView(QWidget* parent = nullptr);

    /// The interactive parts for the current scene and size. Lays out first if needed.
    const Controls& controls();
    /// The index of the target with keyboard focus; nothing until the keyboard is used.
    std::optional<int> focusedTarget() const { return m_focus; }
    /// Pixels per design unit: Scene::scale, or less if the widget is smaller than minimumArea.
    double drawnScale() const;
    QString tipOf(const Target& target) const;
    /// Selects the target and runs its action, like a click.
    void activate(const Target& target);

signals:
    /// Emitted on a right click, or on the Menu key or Shift+F10 for the focused target.
    void menuRequested(const rollscope::views::Selection& subject, const QPoint& onScreen);

protected:
    /// Called before painting when the scene, the size or a scroll position has changed. The scene
    /// always has a story. `area` is the widget without its margins.
    virtual Controls layOut(const QRectF& area) = 0;
    virtual void paint(const Canvas& canvas) const = 0;
    /// The tooltip at a point. By default, that of the target there.
    virtual QString tipAt(const QPointF& point) const;
    /// The smallest size that the layout needs, in design units; a smaller widget is drawn scaled
    /// down. The height must not exceed presentedHeight.
    virtual QSizeF leastArea() const;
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
    bool turnTimeWheel(const QWheelEvent& event);
    bool moveFocus(int direction, bool leavesGroup);

    Controls m_controls;
    std::optional<QSize> m_laidOutFor;
    std::optional<int> m_focus; ///< index of the focused target
    Drag m_drag;
    int m_wheelTurn = 0; ///< wheel rotation that has not yet scrolled a whole item
};

} // namespace rollscope::views
