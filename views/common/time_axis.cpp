#include "views/common/time_axis.h"

#include "views/common/shapes.h"
#include "views/common/text.h"

namespace rollscope::views {

TimeAxis::TimeAxis(const Scene& scene, const QRectF& area)
    : plot(area), scale{scene.timeWindow(), area.left(), area.right()}, playhead(scene.playhead()),
      horizon(scene.horizon())
{
}

QRectF TimeAxis::stretch(Interval interval, double top, double height) const
{
    const double left = scale.x(interval.from);
    const double right = scale.x(std::min(interval.to, horizon));
    return right > left ? QRectF(left, top, right - left, height) : QRectF();
}

QRectF TimeAxis::future() const
{
    return {QPointF(scale.x(playhead), plot.top()), plot.bottomRight()};
}

void drawTicks(const Canvas& canvas, const TimeAxis& axis)
{
    const TextStyle style{textFont(12), canvas.theme.dim, Qt::AlignHCenter};
    const double spacing = axis.scale.window.to >= 1h ? 84 : 60;
    for (const Time time : axis.scale.ticks(spacing)) {
        const double x = axis.scale.x(time);
        drawLine(canvas, {x, axis.plot.top(), x, axis.plot.bottom() + 3},
                 canvas.theme.tint(canvas.theme.line, 0.7));
        const QString label = qt(clockText(time));
        const double width = textWidth(label, style.font);
        const double left = std::min(x - width / 2, axis.plot.right() + 8 - width);
        drawText(canvas, {left, axis.plot.bottom() + 4, width, tickLabelHeight - 4}, label, style);
    }
}

void veilFuture(const Canvas& canvas, const TimeAxis& axis)
{
    if (axis.horizon == never) {
        const Faded veil(canvas, 1 - futureOpacity);
        canvas.painter.fillRect(axis.future().adjusted(0, -1, 1, 1), canvas.theme.card);
    }
}

void drawPlayhead(const Canvas& canvas, const TimeAxis& axis)
{
    if (!axis.scale.shows(axis.playhead)) {
        return;
    }
    const double x = axis.scale.x(axis.playhead);
    const double top = axis.plot.top();
    drawLine(canvas, {x, top - 4, x, axis.plot.bottom() + 3}, canvas.theme.ink, 2);
    fillRounded(canvas, {x - 4, top - 8, 8, 8}, 4, canvas.theme.ink);
}

} // namespace rollscope::views
