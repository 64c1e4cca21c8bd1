#include "views/common/time_axis.h"

#include "views/common/device_pixels.h"
#include "views/common/emphasis.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace rollscope::views {

namespace {

constexpr double labelIndent = 22;

Duration scaledBy(Duration duration, double factor)
{
    return Duration(std::llround(static_cast<double>(duration.count()) * factor));
}

std::optional<Interval> clampedTo(Interval whole, Time from, Duration length)
{
    if (length >= whole.to - whole.from) {
        return std::nullopt;
    }
    const Time start = std::clamp(from, whole.from, whole.to - length);
    return Interval{start, start + length};
}

Duration roundStep(Duration least)
{
    constexpr std::array<Duration, 19> steps{100ms, 200ms, 500ms, 1s,   2s,   5s,    10s,
                                             15s,   30s,   1min,  2min, 5min, 10min, 15min,
                                             30min, 1h,    2h,    6h,   12h};
    const auto* found = std::ranges::lower_bound(steps, least);
    return found != steps.end() ? *found : Duration(std::chrono::ceil<std::chrono::days>(least));
}

} // namespace

double TimeScale::x(Time time) const
{
    const Duration along = std::clamp(time, window.from, window.to) - window.from;
    return std::lerp(left, right, toSeconds(along) / toSeconds(window.to - window.from));
}

Time TimeScale::timeAt(double position) const
{
    const double share = right > left ? (position - left) / (right - left) : 0;
    return std::max<Time>(
        window.from + scaledBy(window.to - window.from, std::clamp(share, 0.0, 1.0)), 0s);
}

std::vector<Time> TimeScale::ticks(double spacing) const
{
    const Duration step =
        roundStep(scaledBy(window.to - window.from, spacing / std::max(right - left, 1.0)));
    std::vector<Time> times;
    for (Time time = (std::max<Time>(window.from, 0s) + step - 1ms) / step * step;
         time <= window.to; time += step) {
        times.push_back(time);
    }
    return times;
}

std::optional<Interval> zoomed(Interval window, Interval whole, Time anchor, double factor)
{
    const Duration before = window.to - window.from;
    const Duration length = std::max<Duration>(scaledBy(before, factor), 1s);
    const Duration lead = scaledBy(anchor - window.from, toSeconds(length) / toSeconds(before));
    return clampedTo(whole, anchor - lead, length);
}

std::optional<Interval> panned(Interval window, Interval whole, Duration by)
{
    return clampedTo(whole, window.from + by, window.to - window.from);
}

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

QRectF plotBesideLabels(const Scene& scene, QRectF area)
{
    const double width = labelColumnWidth(scene.labels(), std::min(area.width() * 0.42, 280.0));
    if (width > 0) {
        // A future that is drawn leaves no room beside the playhead.
        const double drawn = TimeScale{scene.timeWindow()}.x(scene.horizon());
        area.setWidth(
            std::min(area.width(), (area.width() - width - labelIndent) / std::max(drawn, 0.01)));
    }
    return area;
}

QRectF labelColumnOf(const TimeAxis& axis, double right)
{
    return {QPointF(axis.scale.x(axis.horizon) + labelIndent, axis.plot.top()),
            QPointF(right, axis.plot.bottom())};
}

void drawTicks(const Canvas& canvas, const TimeAxis& axis)
{
    const TextStyle style{textFont(16), canvas.theme.dim, Qt::AlignHCenter};
    const double spacing =
        axis.scale.window.to >= 1h ? 100 : std::clamp(axis.plot.width() / 9, 72.0, 110.0);
    for (const Time time : axis.scale.ticks(spacing)) {
        if (time - 1ms > axis.horizon) {
            break;
        }
        const double x = axis.scale.x(time);
        drawLine(canvas, {x, axis.plot.top(), x, axis.plot.bottom() + 3},
                 canvas.theme.tint(canvas.theme.line, 0.7));
        const QString label = qt(clockText(time));
        const double width = textWidth(label, style.font);
        const double left = std::min(x - width / 2, axis.plot.right() + 8 - width);
        drawText(canvas, {left, axis.plot.bottom() + 4, width, tickLabelHeight - 4}, label, style);
    }
}

void fadeFuture(const Canvas& canvas, const TimeAxis& axis)
{
    if (axis.horizon != never) {
        return;
    }
    const ScopedOpacity opacity(canvas, 1 - futureOpacity);
    const QRectF future = axis.future().adjusted(0, -1, 1, 1);
    if (!canUseImages(canvas.painter)) {
        canvas.painter.fillRect(future, canvas.theme.card);
        return;
    }
    // Qt hands a taller translucent fill to its thread pool, which takes longer than the fill.
    constexpr int rows = 64;
    const ScopedDevicePixels pixels(canvas.painter);
    const QRect box = pixels.map(future);
    for (int y = box.top(); y <= box.bottom(); y += rows) {
        canvas.painter.fillRect(box & QRect(box.x(), y, box.width(), rows), canvas.theme.card);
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
