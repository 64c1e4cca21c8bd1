#include "views/inspector/stop_ruler.h"

#include "model/kubernetes/cluster/health.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"
#include "views/common/time_axis.h"

namespace rollscope::views {
namespace {

constexpr double rulerLabelWidth = 132;
constexpr double rulerRowHeight = 22;
constexpr double signalRowHeight = 16;
constexpr double rulerFoot = 28;

struct TimerBar {
    QString name;
    Interval interval;
    Time harmFrom = never; ///< requests fail from this time on
    bool isApplicationTimer = false;
};

std::vector<TimerBar> timerBars(const StopTimers& termination)
{
    const StopPlan& plan = termination.plan;
    std::vector<TimerBar> bars;
    if (termination.lag) {
        bars.push_back({"gateway lag",
                        {termination.deleted, termination.deleted + *termination.lag},
                        plan.sigterm});
    }
    bars.push_back({"preStop", {plan.began, plan.began + plan.preStop}});
    bars.push_back({"shutdown", {plan.sigterm, plan.unforcedExit}, plan.sigkill, true});
    bars.push_back({"grace period", {plan.began, plan.sigkill}});
    return bars;
}

void drawTimerBar(const Canvas& canvas, QRectF row, const TimeScale& scale, const TimerBar& timer,
                  int hue)
{
    const Theme& theme = canvas.theme;
    const auto [from, to] = timer.interval;
    const bool overruns = to > timer.harmFrom;
    QRectF label = cutLeft(row, rulerLabelWidth - 8);
    const QString length = to == never ? "hangs" : qt(secondsText(to - from));
    cutRight(label, drawText(canvas, label, length,
                             {monoFont(12, QFont::DemiBold), overruns ? theme.harm : theme.ink,
                              Qt::AlignRight}));
    drawText(canvas, label, timer.name, {textFont(13), theme.dim});

    const auto stretch = [&](Time left, Time right) {
        return QRectF(scale.x(left), row.top() + 5, scale.x(right) - scale.x(left),
                      row.height() - 10);
    };
    fillRounded(canvas, stretch(from, std::min(to, timer.harmFrom)), 3,
                timer.isApplicationTimer ? theme.hue(hue) : theme.tint(theme.dim, 0.6));
    if (overruns) {
        const QRectF over = stretch(timer.harmFrom, to);
        drawHatching(canvas, over, 3, theme.harm);
        strokeRounded(canvas, over, 3, QPen(theme.harm));
    }
}

/// Draws a vertical line through the bars, labelled in a row above them.
void drawSignal(const Canvas& canvas, const QRectF& row, double x, double bottom,
                const QString& name, const QColor& colour)
{
    const QFont font = monoFont(11, QFont::Bold);
    const double width = textWidth(name, font) + 1;
    // The label goes on the left, so that a later signal's line does not cross it.
    drawText(canvas, {x - width - 4, row.top(), width, row.height()}, name, {font, colour});
    drawLine(canvas, {x, row.top() + 2, x, bottom}, colour);
}

} // namespace

std::optional<StopTimers> stopTimersOf(const Frame& frame, const Pod& pod,
                                       std::span<const ContainerLife> lives)
{
    const auto main = static_cast<std::size_t>(pod.podTemplate->mainContainerIndex());
    const std::optional<StopPlan>& plan = lives[main].finalStop;
    if (!pod.deleted || !plan || plan->began > frame.now) {
        return std::nullopt;
    }
    const bool isRouted = frame.track().traffic && isTrafficTarget(frame, pod);
    return StopTimers{*pod.deleted,
                      isRouted ? std::optional(frame.track().traffic->endpointLag) : std::nullopt,
                      *plan};
}

double stopRulerHeight(const StopTimers& termination)
{
    return 3 * signalRowHeight +
           rulerRowHeight * static_cast<double>(timerBars(termination).size()) + rulerFoot;
}

void drawStopRuler(const Canvas& canvas, const QRectF& rect, const StopTimers& termination, int hue,
                   Time playhead)
{
    const Theme& theme = canvas.theme;
    const StopPlan& plan = termination.plan;
    const Time deleted = termination.deleted;
    const Time end =
        std::max({plan.sigkill, deleted + termination.lag.value_or(0s),
                  plan.unforcedExit == never ? plan.sigkill + (plan.sigkill - deleted) / 5
                                             : plan.unforcedExit});
    const TimeScale scale{{deleted, end}, rect.left() + rulerLabelWidth, rect.right() - 2};

    QRectF rest = rect;
    const QRectF killRow = cutTop(rest, signalRowHeight);
    const QRectF termRow = cutTop(rest, signalRowHeight);
    const QRectF deleteRow = cutTop(rest, signalRowHeight);
    for (const TimerBar& timer : timerBars(termination)) {
        drawTimerBar(canvas, cutTop(rest, rulerRowHeight), scale, timer, hue);
    }
    const double foot = rest.top() + 2;
    drawSignal(canvas, deleteRow, scale.left, foot, "endpoint removed", theme.dim);
    drawSignal(canvas, termRow, scale.x(plan.sigterm), foot, "SIGTERM", theme.ink);
    drawSignal(canvas, killRow, scale.x(plan.sigkill), foot, "SIGKILL",
               plan.unforcedExit > plan.sigkill ? theme.harm : theme.dim);

    drawLine(canvas, {scale.left, foot, scale.right, foot}, theme.dim);
    const QRectF times(scale.left, foot + 5, scale.right - scale.left, 16);
    drawText(canvas, times, qt(clockText(deleted)), {textFont(12), theme.dim});
    drawText(canvas, times, qt(clockText(end)), {textFont(12), theme.dim, Qt::AlignRight});
    if (scale.shows(playhead)) {
        const double x = scale.x(playhead);
        drawLine(canvas, {x, deleteRow.bottom(), x, foot}, theme.ink, 2);
        fillRounded(canvas, {x - 4, foot - 4, 8, 8}, 4, theme.ink);
    }
}

} // namespace rollscope::views
