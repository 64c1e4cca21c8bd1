#pragma once

#include "app/common/widgets/look.h"
#include "views/common/canvas.h"

#include <QWidget>

namespace rollscope::app {

/// Paints a widget smoothly and in design units, for as long as it lives.
class LookPainter {
public:
    LookPainter(QWidget& widget, const Look& look);

    const Canvas& canvas() const { return m_canvas; }
    /// The whole widget.
    const QRectF& area() const { return m_area; }

private:
    QPainter m_painter;
    Canvas m_canvas;
    QRectF m_area;
};

} // namespace rollscope::app
