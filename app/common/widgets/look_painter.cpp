#include "app/common/widgets/look_painter.h"

namespace rollscope::app {

LookPainter::LookPainter(QWidget& widget, const Look& look)
    : m_painter(&widget), m_canvas{m_painter, *look.theme},
      m_area(QPointF(), QSizeF(widget.size()) / look.scale)
{
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.scale(look.scale, look.scale);
}

} // namespace rollscope::app
