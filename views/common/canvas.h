#pragma once

#include "views/common/theme.h"

#include <QPainter>

namespace rollscope::views {

/// Where to draw, and in which colours. The painter is already scaled by Scene::scale, so
/// lengths are design units: the pixels of a 1440 x 900 window.
/// Nothing is drawn with a clip or a pattern brush, since neither survives an export to SVG.
struct Canvas {
    QPainter& painter;
    const Theme& theme;
};

/// Thins whatever is drawn while it lives.
class Faded {
public:
    Faded(const Canvas& canvas, double opacity)
        : m_painter(canvas.painter), m_before(canvas.painter.opacity())
    {
        m_painter.setOpacity(m_before * opacity);
    }
    ~Faded() { m_painter.setOpacity(m_before); }
    Q_DISABLE_COPY_MOVE(Faded)

private:
    QPainter& m_painter;
    double m_before;
};

} // namespace rollscope::views
