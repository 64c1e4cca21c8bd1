#pragma once

#include "views/common/theme.h"

#include <QPainter>

namespace rollscope::views {

/// The painter and the colours to draw with. The painter is already scaled by Scene::scale, so
/// lengths are in design units: the pixels of a 1440 x 900 window. Do not use clipping or pattern
/// brushes; SVG export loses both.
struct Canvas {
    QPainter& painter;
    const Theme& theme;
};

/// Multiplies the painter's opacity until it goes out of scope.
class ScopedOpacity {
public:
    ScopedOpacity(const Canvas& canvas, double opacity)
        : m_painter(canvas.painter), m_before(canvas.painter.opacity())
    {
        m_painter.setOpacity(m_before * opacity);
    }
    ~ScopedOpacity() { m_painter.setOpacity(m_before); }
    Q_DISABLE_COPY_MOVE(ScopedOpacity)

private:
    QPainter& m_painter;
    double m_before;
};

} // namespace rollscope::views
