#include "app/stage/playback/scrubber.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QMouseEvent>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace rollscope::app {

double StepScale::x(std::size_t step) const
{
    constexpr double shareOfTime = 0.4;
    constexpr double stepsToHalfway = 25;
    if (hidesLength) {
        const auto taken = static_cast<double>(step);
        return std::lerp(left, right, taken / (taken + stepsToHalfway));
    }
    if (steps.size() < 2) {
        return left;
    }
    const double byStep = static_cast<double>(step) / static_cast<double>(steps.size() - 1);
    const double length = toSeconds(steps.back().position.time);
    const double byTime = length > 0 ? toSeconds(steps[step].position.time) / length : byStep;
    return std::lerp(left, right, std::lerp(byStep, byTime, shareOfTime));
}

double StepScale::x(std::size_t step, Time time) const
{
    const Time reached = steps[step].position.time;
    if (time <= reached || step + 1 == steps.size()) {
        return x(step);
    }
    const Time next = std::max(time, steps[step + 1].position.time);
    return std::lerp(x(step), x(step + 1), toSeconds(time - reached) / toSeconds(next - reached));
}

std::size_t StepScale::stepBefore(double position) const
{
    const auto after = std::partition_point(steps.begin() + 1, steps.end(), [&](const Step& step) {
        return x(static_cast<std::size_t>(&step - steps.data())) <= position;
    });
    return static_cast<std::size_t>(after - steps.begin()) - 1;
}

std::size_t StepScale::nearestStep(double position) const
{
    const std::size_t before = stepBefore(position);
    const bool isNextNearer =
        before + 1 < steps.size() && x(before + 1) - position < position - x(before);
    return isNextNearer ? before + 1 : before;
}

Time StepScale::timeAt(double position) const
{
    const std::size_t before = stepBefore(position);
    const Time reached = steps[before].position.time;
    if (before + 1 == steps.size() || position <= left) {
        return reached;
    }
    const double share = (position - x(before)) / (x(before + 1) - x(before));
    const Duration idle = steps[before + 1].position.time - reached;
    return reached + std::chrono::floor<std::chrono::seconds>(idle * share);
}

QFont momentFont()
{
    return textFont(12, QFont::DemiBold);
}

std::vector<MomentMark> layOutMoments(std::span<const TimelineMarker> markers,
                                      const StepScale& scale, const QRectF& area)
{
    constexpr double rowHeight = 16;
    constexpr double fromTrack = 13;
    constexpr double gap = 10;
    constexpr double widest = 240;

    std::vector<MomentMark> marks;
    marks.reserve(markers.size());
    for (const TimelineMarker& moment : markers) {
        marks.push_back({&moment, scale.x(moment.step)});
    }
    std::ranges::stable_partition(marks, &TimelineMarker::isHarm, &MomentMark::moment);
    std::ranges::stable_partition(marks,
                                  [](const MomentMark& mark) { return mark.moment->isDivergence; });

    const QFont font = momentFont();
    const double middle = area.center().y();
    std::vector<QRectF> taken;
    for (MomentMark& mark : marks) {
        const double width = std::min(textWidth(qt(mark.moment->label), font), widest);
        const double start =
            std::max(area.left(), std::min(mark.x - width / 2, area.right() - width));
        for (const double top : {middle + fromTrack, middle - fromTrack - rowHeight}) {
            const QRectF label(start, top, width, rowHeight);
            if (top >= area.top() && label.bottom() <= area.bottom() &&
                std::ranges::none_of(taken, [&](const QRectF& other) {
                    return other.intersects(label.adjusted(-gap, 0, gap, 0));
                })) {
                mark.label = taken.emplace_back(label);
                break;
            }
        }
    }
    return marks;
}

namespace {

constexpr double handleRadius = 10;

QFont clockFont()
{
    return monoFont(18, QFont::Bold);
}

QFont counterFont()
{
    return textFont(14);
}

/// Whole seconds: a clock that runs would otherwise flicker with fractions.
QString wholeClockText(Time time)
{
    return qt(clockText(std::chrono::floor<std::chrono::seconds>(time)));
}

} // namespace

Scrubber::Scrubber(QWidget* parent) : QSlider(Qt::Horizontal, parent)
{
    setAccessibleName("Step");
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    // The wheel, Up and Down, and assistive technology all set the value.
    connect(this, &QSlider::valueChanged, this,
            [this](int step) { emit stepRequested(static_cast<std::size_t>(step - 1)); });
}

void Scrubber::setScene(const Scene& scene)
{
    m_scene = scene;
    const QSignalBlocker quiet(this);
    // Assistive technology reads out the range.
    const std::size_t steps = scene.story->steps().size();
    setRange(1, static_cast<int>(scene.hideFuture ? std::min(scene.now->step + 2, steps) : steps));
    setValue(static_cast<int>(scene.now->step) + 1);
    setFixedHeight(qRound((m_isCompact ? 36 : 68) * scene.scale));
    update();
}

QPoint Scrubber::pointOf(std::size_t step) const
{
    return {qRound(stepScale().x(step) * m_scene.scale), height() / 2};
}

std::vector<MomentMark> Scrubber::marks() const
{
    if (m_scene.hideCause) {
        return {};
    }
    std::span<const TimelineMarker> markers = m_scene.story->markers();
    if (m_scene.hideFuture) {
        markers = {markers.begin(),
                   std::ranges::upper_bound(markers, m_scene.now->step, {}, &TimelineMarker::step)};
    }
    return layOutMoments(markers, stepScale(), parts().track);
}

QString Scrubber::stepText() const
{
    const QString step = QString("Step %1").arg(value());
    return m_scene.hideFuture ? step : QString("%1 of %2").arg(step).arg(maximum());
}

/// The clock and the counter keep the room of their longest text, so the track stays still.
Scrubber::Parts Scrubber::parts() const
{
    // While the future is hidden, their widths must not reveal the length of the run.
    const bool hides = m_scene.hideFuture;
    const QString digits(QString::number(hides ? std::max(value(), 10) : maximum()).size(), '0');
    const Time longest = hides ? std::max<Time>(m_scene.playhead(), 10min) : m_scene.story->end();
    QRectF rest(QPointF(), QSizeF(size()) / m_scene.scale);
    const QRectF counter =
        cutRight(rest, textWidth(QString("Step %1 of %1").arg(digits), counterFont()) + 16);
    const QRectF clock = cutRight(rest, textWidth(wholeClockText(longest), clockFont()) + 14);
    return {rest, clock, counter};
}

StepScale Scrubber::stepScale() const
{
    const QRectF track = inset(parts().track, handleRadius + 5, 0);
    return {m_scene.story->steps(), track.left(), track.right(), m_scene.hideFuture};
}

double Scrubber::handleX() const
{
    const StepScale scale = stepScale();
    const Snapshot& now = *m_scene.now;
    const Snapshot& from = m_scene.from ? *m_scene.from : now;
    return std::lerp(scale.x(from.step, from.position.time), scale.x(now.step, now.position.time),
                     m_scene.blend);
}

QString Scrubber::tipAt(double x) const
{
    const std::size_t step = stepScale().nearestStep(x);
    if (m_scene.hideCause || x > parts().track.right() ||
        (m_scene.hideFuture && step > m_scene.now->step)) {
        return {};
    }
    return plainTip(qt(clockText(m_scene.story->steps()[step].position.time) + "  " +
                       m_scene.story->explain(step).headline));
}

bool Scrubber::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QSlider::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), tipAt(help->x() / m_scene.scale), this);
    return true;
}

void Scrubber::seek(double x)
{
    constexpr double snapDistance = 14;
    const StepScale scale = stepScale();
    const std::size_t step = scale.nearestStep(x);
    const Time time = scale.timeAt(x);
    const bool isAtAStepsTime = std::ranges::binary_search(
        scale.steps, time, {}, [](const Step& other) { return other.position.time; });
    if (isAtAStepsTime || std::abs(scale.x(step) - x) <= snapDistance) {
        emit stepRequested(step);
    } else {
        emit timeRequested(time);
    }
}

void Scrubber::mousePressEvent(QMouseEvent* event)
{
    const QPointF point = event->position() / m_scene.scale;
    if (event->button() != Qt::LeftButton || !parts().track.contains(point)) {
        return;
    }
    setSliderDown(true);
    for (const MomentMark& mark : marks()) {
        if (mark.label.contains(point)) {
            emit stepRequested(mark.moment->step);
            return;
        }
    }
    seek(point.x());
}

void Scrubber::mouseMoveEvent(QMouseEvent* event)
{
    if (isSliderDown()) {
        seek(event->position().x() / m_scene.scale);
    }
}

void Scrubber::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    setSliderDown(false);
}

void Scrubber::drawTrack(const Canvas& canvas, const QRectF& area) const
{
    const Theme& theme = canvas.theme;
    const StepScale scale = stepScale();
    const QPointF handle(handleX(), area.center().y());
    QRectF bar(scale.left, handle.y() - 3, scale.right - scale.left, 6);
    fillRounded(canvas, bar, 3, theme.line);
    bar.setRight(handle.x());
    fillRounded(canvas, bar, 3, theme.accent);

    for (const MomentMark& mark : marks()) {
        const QColor& colour = mark.moment->isHarm ? theme.harm : theme.dim;
        const bool isLabelled = !mark.label.isEmpty();
        const double up = isLabelled && mark.label.top() < handle.y() ? 12 : 6;
        const double down = isLabelled && mark.label.top() > handle.y() ? 12 : 6;
        drawLine(canvas, {mark.x, handle.y() - up, mark.x, handle.y() + down}, colour, 2);
        if (isLabelled) {
            drawText(canvas, mark.label, qt(mark.moment->label), {momentFont(), colour});
        }
    }

    const QRectF knob = centred({handle, handle}, 2 * handleRadius, 2 * handleRadius);
    fillRounded(canvas, knob, handleRadius, theme.card);
    strokeRounded(canvas, knob, handleRadius, QPen(theme.accent, 3));
    if (hasFocus()) {
        drawRing(canvas, inset(knob, -2), handleRadius + 2, Ring::Focus);
    }
}

void Scrubber::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(m_scene.scale, m_scene.scale);
    const Canvas canvas{painter, *m_scene.theme};
    const Parts layout = parts();
    drawTrack(canvas, layout.track);
    drawText(canvas, layout.clock, wholeClockText(m_scene.playhead()),
             {clockFont(), canvas.theme.ink, Qt::AlignRight});
    drawText(canvas, layout.counter.adjusted(14, 0, 0, 0), stepText(),
             {counterFont(), canvas.theme.dim});
}

} // namespace rollscope::app
