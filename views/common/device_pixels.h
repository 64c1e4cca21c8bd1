#pragma once

#include <QPaintEngine>
#include <QPainter>

namespace rollscope::views {

/// Whether the painter draws into pixels, unrotated, so that a cached image can stand in for a
/// shape. SVG and PDF must get the shape itself.
inline bool canUseImages(const QPainter& painter)
{
    return painter.paintEngine()->type() == QPaintEngine::Raster &&
           painter.deviceTransform().type() <= QTransform::TxScale;
}

/// Makes the painter's coordinates those of the device's pixels until it goes out of scope. Images
/// and rectangles on whole pixels are several times quicker to draw than scaled ones.
class ScopedDevicePixels {
public:
    explicit ScopedDevicePixels(QPainter& painter)
        : m_painter(painter), m_world(painter.worldTransform()),
          m_toPixels(painter.deviceTransform()),
          m_wasAntialiased(painter.testRenderHint(QPainter::Antialiasing))
    {
        m_painter.setWorldTransform(m_toPixels.inverted() * m_world);
        m_painter.setRenderHint(QPainter::Antialiasing, false);
    }
    ~ScopedDevicePixels()
    {
        m_painter.setWorldTransform(m_world);
        m_painter.setRenderHint(QPainter::Antialiasing, m_wasAntialiased);
    }
    Q_DISABLE_COPY_MOVE(ScopedDevicePixels)

    /// The pixel nearest to a point in the painter's earlier coordinates.
    QPoint map(const QPointF& point) const { return m_toPixels.map(point).toPoint(); }
    /// Rounds each edge, so that rectangles that touch still do.
    QRect map(const QRectF& rect) const
    {
        return {map(rect.topLeft()), map(rect.bottomRight()) - QPoint(1, 1)};
    }

private:
    QPainter& m_painter;
    QTransform m_world;
    QTransform m_toPixels;
    bool m_wasAntialiased;
};

} // namespace rollscope::views
