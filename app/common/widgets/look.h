#pragma once

#include "views/common/canvas.h"
#include "views/common/theme.h"

#include <QMargins>
#include <QSize>
#include <QString>
#include <QWidget>

#include <functional>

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

/// Styles a window and everything in it. A widget picks a variant with its `role` property.
void setWindowLook(QWidget& window, const Look& look);

/// The look of the window that a widget or a dialog belongs to; the default if there is none yet.
Look lookOf(const QWidget& widget);

/// Calls `restyle` when Qt polishes the widget or changes its style, if its look is new. A widget
/// that only paints does not need it.
void followLook(QWidget* widget, std::function<void(const Look&)> restyle);

template <typename Widget>
void followLook(Widget* widget, void (Widget::*restyle)(const Look&))
{
    followLook(widget, [widget, restyle](const Look& look) { (widget->*restyle)(look); });
}

/// An antialiased QPainter on a widget, scaled to design units.
class LookPainter {
public:
    explicit LookPainter(QWidget& widget);

    const Canvas& canvas() const { return m_canvas; }
    /// The whole widget.
    const QRectF& area() const { return m_area; }

private:
    QPainter m_painter;
    Canvas m_canvas;
    QRectF m_area;
};

} // namespace rollscope::app
