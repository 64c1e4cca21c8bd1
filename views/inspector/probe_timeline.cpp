#include "views/inspector/probe_timeline.h"

#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/shapes.h"

#include <cassert>

namespace rollscope::views {
namespace {

constexpr double timelineLabelWidth = 70;
constexpr double timelineHead = 10;
constexpr double containerRowHeight = 28;
constexpr double probeRowHeight = 22;
constexpr double tickLegendHeight = 20;
constexpr double closestTicks = 3;

constexpr std::array<std::pair<ProbeKind, const char*>, 3> probeRows{
    {{ProbeKind::Startup, "startup"},
     {ProbeKind::Readiness, "readiness"},
     {ProbeKind::Liveness, "liveness"}}};

std::pair<PodStyle, QStringList> lookOfActivity(ContainerActivity activity, int hue)
{
    switch (activity) {
    case ContainerActivity::Pulling: return {{hue, PodFill::Unbound}, {"pulling"}};
    case ContainerActivity::Blocked: return {{hue, PodFill::Unbound, true}, {"cannot start"}};
    case ContainerActivity::Starting: return {{hue, PodFill::Starting}, {"starting"}};
    case ContainerActivity::Serving: return {{hue, PodFill::Ready}, {"can serve"}};
    case ContainerActivity::Unhealthy: return {{hue, PodFill::Starting, true}, {"cannot serve"}};
    case ContainerActivity::Stopping: return {{hue, PodFill::Terminating}, {"stopping"}};
    case ContainerActivity::BackOff: break;
    }
    return {{hue, PodFill::Unbound, true}, {"back-off"}};
}

/// Draws a success above the baseline and a failure below it, as a cross if there is room.
void drawTickMark(const Canvas& canvas, const TickMark& mark, double baseline, bool hasRoom)
{
    constexpr double reach = 8;
    const QColor colour = mark.passed ? canvas.theme.good : canvas.theme.harm;
    if (!mark.passed && hasRoom) {
        const QRectF box(mark.left - 2.5, baseline + 2, 5, 6);
        drawLine(canvas, {box.topLeft(), box.bottomRight()}, colour, 1.6);
        drawLine(canvas, {box.topRight(), box.bottomLeft()}, colour, 1.6);
        return;
    }
    canvas.painter.fillRect(QRectF(mark.left - 0.8, mark.passed ? baseline - reach : baseline,
                                   mark.right - mark.left + 1.6, reach),
                            colour);
}

void drawRestartMark(const Canvas& canvas, double x, double top)
{
    drawArrowHead(canvas, {x, top - 6, x, top + 1}, 6, canvas.theme.harm);
}

void drawContainerRow(const Canvas& canvas, const QRectF& row, const TimeAxis& axis, int hue,
                      const ContainerLife& life)
{
    const QRectF bar = row.adjusted(0, 7, 0, -3);
    for (const ContainerSpan& span : life.spans) {
        if (const QRectF stretch = axis.stretch({span.from, span.to}, bar.top(), bar.height());
            !stretch.isEmpty()) {
            const auto [style, words] = lookOfActivity(span.activity, hue);
            // Label only the part before the playhead; faded text would be unreadable.
            QRectF past = stretch;
            past.setRight(std::min(stretch.right(), axis.scale.x(axis.playhead)));
            if (past.right() < stretch.right()) {
                drawPodBar(canvas, stretch, style, 4);
            }
            if (past.width() > 0) {
                drawPodBand(canvas, past, style, words);
            }
        }
    }
    for (const Time restart : life.restarts) {
        if (restart <= axis.horizon && axis.scale.shows(restart)) {
            drawRestartMark(canvas, axis.scale.x(restart), bar.top());
        }
    }
}

void drawTickLegend(const Canvas& canvas, QRectF row)
{
    const TextStyle style{textFont(12), canvas.theme.dim};
    const auto explain = [&](const char* word) {
        cutLeft(row, 11);
        cutLeft(row, drawText(canvas, row, word, style) + 18);
    };
    const double middle = row.center().y();
    drawTickMark(canvas, {row.left(), row.left(), true}, middle + 4, true);
    explain("passed");
    drawTickMark(canvas, {row.left(), row.left(), false}, middle - 5, true);
    explain("failed");
    drawRestartMark(canvas, row.left(), middle + 2);
    explain("restart");
}

} // namespace

std::vector<TickMark> tickMarks(std::span<const ProbeRun> runs, Duration period,
                                const TimeAxis& axis)
{
    const TimeScale& scale = axis.scale;
    const Time end = std::min(scale.window.to, axis.horizon);
    const bool areApart = scale.x(scale.window.from + period) - scale.left >= closestTicks;
    std::vector<TickMark> marks;
    for (const ProbeRun& run : runs) {
        if (run.first > end) {
            break;
        }
        const std::int64_t first =
            std::max<std::int64_t>((scale.window.from - run.first + period - 1ms) / period, 0);
        const std::int64_t last = std::min<std::int64_t>((end - run.first) / period, run.count - 1);
        const auto x = [&](std::int64_t tick) { return scale.x(run.first + tick * period); };
        if (!areApart && first <= last) {
            marks.push_back({x(first), x(last), run.passed});
        }
        for (std::int64_t tick = first; areApart && tick <= last; ++tick) {
            marks.push_back({x(tick), x(tick), run.passed});
        }
    }
    return marks;
}

Interval defaultTimeRange(const Pod& pod, Time now)
{
    const Time from = std::max<Time>(pod.created, 0s);
    const ContainerExit* exit = pod.mainContainer().lastExit.get();
    const Time end = pod.gone ? std::max(*pod.deleted, exit ? exit->at : from) : now;
    Duration length = 30s;
    while (length < (end - from) * 11 / 10) {
        length *= 2;
    }
    return {from, from + length};
}

double probeTimelineHeight(const PodTemplate& podTemplate)
{
    double height = timelineHead + tickLabelHeight + tickLegendHeight;
    for (const Container& container : podTemplate.containers) {
        height += containerRowHeight;
        for (const auto& [kind, name] : probeRows) {
            height += container.probe(kind) ? probeRowHeight : 0;
        }
    }
    return height;
}

QRectF probeTimelinePlot(const QRectF& rect)
{
    return rect.adjusted(timelineLabelWidth, timelineHead, -6, -tickLabelHeight - tickLegendHeight);
}

void drawProbeTimeline(const Canvas& canvas, const QRectF& rect, const TimeAxis& axis,
                       const PodTemplate& podTemplate, int hue,
                       std::span<const ContainerLife> lives)
{
    assert(lives.size() <= podTemplate.containers.size());
    const auto label = [&](const QRectF& row, const QString& text, const TextStyle& style) {
        drawText(canvas, {rect.left(), row.top(), timelineLabelWidth - 6, row.height()}, text,
                 style);
    };
    drawTicks(canvas, axis);
    QRectF rest = axis.plot;
    for (std::size_t index = 0; index < lives.size(); ++index) {
        const Container& container = podTemplate.containers[index];
        const QRectF bar = cutTop(rest, containerRowHeight);
        label(bar.adjusted(0, 4, 0, 0), qt(container.name),
              {textFont(13, QFont::DemiBold), canvas.theme.ink});
        drawContainerRow(canvas, bar, axis, hue, lives[index]);
        for (const auto& [kind, name] : probeRows) {
            const std::optional<Probe>& probe = container.probe(kind);
            if (!probe) {
                continue;
            }
            const QRectF row = cutTop(rest, probeRowHeight);
            const double baseline = row.center().y();
            const bool hasRoom =
                axis.scale.x(axis.scale.window.from + probe->period) - axis.scale.left >= 7;
            label(row, name, {textFont(12), canvas.theme.dim});
            drawLine(canvas, {row.left(), baseline, row.right(), baseline}, canvas.theme.line);
            for (const TickMark& mark : tickMarks(lives[index].runsOf(kind), probe->period, axis)) {
                drawTickMark(canvas, mark, baseline, hasRoom);
            }
        }
    }
    fadeFuture(canvas, axis);
    drawPlayhead(canvas, axis);
    drawTickLegend(canvas, {axis.plot.left() + 3, rect.bottom() - tickLegendHeight,
                            axis.plot.width(), tickLegendHeight});
}

} // namespace rollscope::views
