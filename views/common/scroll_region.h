#pragma once

#include "views/common/canvas.h"

namespace rollscope::views {

/// A scrollable list of equally sized rows or columns. It scrolls by whole items, so it needs no
/// clipping. Keep it as a member of the view, so that the scroll position survives a new layout.
class ScrollRegion {
public:
    ScrollRegion() = default;
    explicit ScrollRegion(Qt::Orientation orientation) : m_orientation(orientation) {}

    /// The bar is drawn just outside the viewport: to its right, or under it.
    void setItems(const QRectF& viewport, int count, double pitch);

    int first() const { return m_first; }
    /// One past the last item in view.
    int end() const { return m_first + m_visible; }
    bool overflows() const { return m_visible < m_count; }
    QRectF itemRect(int index) const;

    void scrollBy(int items);
    /// Scrolls just far enough to make an item visible.
    void reveal(int index);

    /// The viewport with its bar.
    QRectF bounds() const;
    /// The area of the scroll bar that responds to the mouse.
    QRectF barRect() const;
    /// Puts the middle of the thumb at a point.
    void dragTo(const QPointF& point);
    void drawBar(const Canvas& canvas) const;

private:
    bool isVertical() const { return m_orientation == Qt::Vertical; }
    double length() const { return isVertical() ? m_viewport.height() : m_viewport.width(); }
    double thumbLength() const;

    Qt::Orientation m_orientation = Qt::Vertical;
    QRectF m_viewport;
    double m_pitch = 1;
    int m_count = 0;
    int m_visible = 0;
    int m_first = 0;
};

} // namespace rollscope::views
