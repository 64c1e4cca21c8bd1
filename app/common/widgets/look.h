#pragma once

#include "views/common/canvas.h"
#include "views/common/theme.h"

#include <QMargins>
#include <QSize>
#include <QString>
#include <QWidget>

namespace rollscope::app {

/// The colours and the size of everything in a window or a picture.
struct Look {
    const Theme* theme = &Theme::light();
    double scale = 1;

    /// Converts design units, which are the pixels of a 1440 x 900 window, to pixels.
    int px(double units) const { return qRound(units * scale); }
    QMargins margins(double across, double down) const
    {
        return {px(across), px(down), px(across), px(down)};
    }
    bool operator==(const Look&) const = default;
};

/// The scale for a window size, in steps of 0.05 so that resizing seldom restyles the window.
double scaleFor(const QSize& size);

/// Styles the ordinary widgets. A widget picks a variant with its `role` property.
QString styleSheetFor(const Look& look);

/// An antialiased QPainter on a widget, scaled to design units.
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
