#include "views/common/scroll_region.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"

#include <cmath>

namespace rollscope::views {

void ScrollRegion::setItems(const QRectF& viewport, int count, double pitch)
{
    m_viewport = viewport;
    m_count = count;
    m_pitch = std::max(pitch, 1.0);
    m_visible = std::clamp(static_cast<int>(length() / m_pitch + 0.01), 0, count);
    scrollBy(0);
}

QRectF ScrollRegion::itemRect(int index) const
{
    const double offset = (index - m_first) * m_pitch;
    if (isVertical()) {
        return {m_viewport.x(), m_viewport.y() + offset, m_viewport.width(), m_pitch};
    }
    return {m_viewport.x() + offset, m_viewport.y(), m_pitch, m_viewport.height()};
}

void ScrollRegion::scrollBy(int items)
{
    m_first = std::clamp(m_first + items, 0, m_count - m_visible);
}

void ScrollRegion::reveal(int index)
{
    if (index < m_first) {
        scrollBy(index - m_first);
    } else if (index >= end()) {
        scrollBy(index + 1 - end());
    }
}

QRectF ScrollRegion::bounds() const
{
    return m_viewport.united(barRect());
}

QRectF ScrollRegion::barRect() const
{
    constexpr double thickness = 14;
    return isVertical() ? QRectF(m_viewport.topRight(), QSizeF(thickness, length()))
                        : QRectF(m_viewport.bottomLeft(), QSizeF(length(), thickness));
}

double ScrollRegion::thumbLength() const
{
    return std::max(length() * m_visible / m_count, std::min(24.0, length() / 2));
}

void ScrollRegion::dragTo(const QPointF& point)
{
    if (!overflows() || length() <= 0) {
        return;
    }
    const QPointF within = point - m_viewport.topLeft();
    const double along = (isVertical() ? within.y() : within.x()) - thumbLength() / 2;
    const double share = std::clamp(along / (length() - thumbLength()), 0.0, 1.0);
    m_first = static_cast<int>(std::lround(share * (m_count - m_visible)));
}

void ScrollRegion::drawBar(const Canvas& canvas) const
{
    if (!overflows()) {
        return;
    }
    const QRectF groove = isVertical() ? inset(barRect(), 4.5, 0) : inset(barRect(), 0, 4.5);
    const double start = (length() - thumbLength()) * m_first / (m_count - m_visible);
    const QRectF thumb =
        isVertical() ? QRectF(groove.x(), groove.y() + start, groove.width(), thumbLength())
                     : QRectF(groove.x() + start, groove.y(), thumbLength(), groove.height());
    fillRounded(canvas, groove, 3, canvas.theme.soft);
    fillRounded(canvas, thumb, 3, canvas.theme.tint(canvas.theme.dim, 0.7));
}

} // namespace rollscope::views
