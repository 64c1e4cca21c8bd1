#include "views/pods/readout_row.h"

#include "model/explanation/wording/pitfall_words.h"
#include "model/explanation/wording/words.h"
#include "model/simulation/analysis/comparison.h"
#include "views/common/boxes.h"
#include "views/common/text.h"

namespace rollscope::views {

namespace {

constexpr double figureHeight = 50;

Readout timeFigure(Duration duration, const QStringList& label, const QString& tip,
                   Tone tone = Tone::Plain)
{
    const auto whole = std::chrono::round<std::chrono::seconds>(duration);
    return {qt(durationText(duration)), label, tip, tone,
            duration < longDuration ? QString() : qt(clockText(whole))};
}

/// `isOver` is true if the run has ended.
Readout outcomeFigure(const Figures& figures, const std::string& missingProbe, int rollouts,
                      bool isOver)
{
    switch (figures.outcome) {
    case Outcome::Refused:
        return {"Refused",
                {"by the API server", "by the API"},
                "The API server refused the release, so nothing was rolled out.",
                Tone::Harm};
    case Outcome::Stalled:
        return {"Stalled",
                {"past deadline", "deadline"},
                "The progress deadline passed before it finished.",
                Tone::Harm};
    case Outcome::Paused:
        return {.value = "Paused",
                .label = {"unfinished"},
                .tip = "The rollout is paused.",
                .isPaused = true};
    case Outcome::Running:
        if (rollouts > 0) {
            return {"Not yet", {"finished"}, "The rollout has not finished."};
        }
        break;
    case Outcome::Complete: break;
    }
    if (!figures.duration) {
        return {"–",
                isOver ? QStringList{"no rollout"} : QStringList{"no rollout yet", "not started"},
                "The Pod template has not changed."};
    }
    if (figures.deadlineExceeded && rollouts == 1) {
        return timeFigure(*figures.duration, {"past deadline", "deadline"},
                          "The rollout completed, but only after its progress deadline had "
                          "passed, which fails kubectl rollout status.",
                          Tone::Harm);
    }
    if (rollouts == 1 && !missingProbe.empty()) {
        return timeFigure(*figures.duration, {"with no probe", "no probe"},
                          "From the change of the template until the rollout completed. " +
                              qt(missingProbe));
    }
    if (rollouts > 1) {
        const QString count = QString("%1 rollouts").arg(rollouts);
        return timeFigure(
            *figures.duration, {"for " + count, count, "in all"},
            "From the first change of the template until the last rollout completed, with "
            "the time between them. An undo is a rollout too.");
    }
    return timeFigure(*figures.duration, {"to finish"},
                      "From the change of the template until the rollout completed.");
}

Readout downtimeFigure(const Figures& figures, bool isOver)
{
    if (isOver && figures.downAtEnd) {
        return {"Ends", {"down"}, "When the run ends, no request can be answered.", Tone::Harm};
    }
    return timeFigure(figures.downtime, {"down"},
                      "Time in which no request can be answered, other than a first start from "
                      "zero replicas.",
                      figures.downtime > 0s || figures.downAtEnd ? Tone::Harm : Tone::Plain);
}

/// The figures for a release that goes to another workload, as in blue/green, so that the focus
/// workload never rolls out. Returns nothing for any other release.
std::optional<ReadoutRow> blueGreenFigures(const PlayedTrack& track, const Figures& own,
                                           const Frame& frame, std::span<const Event> past,
                                           Time now, bool isOver)
{
    const bool isStopped = own.outcome != Outcome::Complete && own.outcome != Outcome::Running;
    if (own.duration || isStopped || rolloutsUntil(track.trace, frame) > 0 ||
        frame.workloads.size() < 2) {
        return std::nullopt;
    }
    const TrackCosts costs = costsSoFar(track.trace, past, now);
    if (!costs.hasRelease) {
        return std::nullopt;
    }
    Readout finish{"Not yet", {"finished"}, "The new version has not taken over."};
    if (costs.timeToFinish) {
        finish = timeFigure(*costs.timeToFinish, {"to finish"},
                            "From the first change until the new version had taken over.");
    } else if (costs.rollback) {
        finish = {"–", {"rolled back", "undone"}, "It was rolled back before it took over."};
    }
    return ReadoutRow{
        finish, downtimeFigure(own, isOver),
        Readout{QString("+%1").arg(costs.extraPods()),
                {costs.extraPods() == 1 ? "extra Pod" : "extra Pods", "extra"},
                "The most Pods at once, minus those that had the traffic at first."},
        Readout{QString::number(costs.peakOnNodes),
                {"on nodes at peak", "on nodes"},
                "The most Pods on nodes at once, of every workload that the Service selects."}};
}

ReadoutRow figureRowOf(const Figures& figures, const Frame& frame, int rollouts, bool isOver)
{
    QStringList overlap{"two versions", "overlap"};
    if (rollouts > 1) {
        overlap.prepend("two versions, in all");
    }
    return {outcomeFigure(figures, missingProbeText(frame, frame.focus), rollouts, isOver),
            downtimeFigure(figures, isOver),
            timeFigure(figures.overlap, overlap, "Time with containers of two revisions running."),
            Readout{QString::number(figures.peakPods),
                    {figures.peakPods == 1 ? "Pod at peak" : "Pods at peak", "at peak"},
                    "The most Pods at once, including Pending and terminating ones."}};
}

} // namespace

ReadoutRow finalFigures(const PlayedTrack& track)
{
    const Figures& figures = track.summary.figures;
    const Frame& last = track.trace.lastFrame();
    return blueGreenFigures(track, figures, last, track.trace.events(), track.trace.end(), true)
        .value_or(figureRowOf(figures, last, rolloutsUntil(track.trace, last), true));
}

ReadoutRow figuresSoFar(const PlayedTrack& track, const TrackSnapshot& state)
{
    const Frame& frame = state.frame;
    const bool isWithinInstant = state.past.size() < track.trace.eventCountAt(frame.now);
    const Figures figures = isWithinInstant ? track.summary.figuresWithin(frame)
                                            : track.summary.figuresUntil(frame.now);
    // Saying that the run ends here would reveal the future, so do that only if it ends down.
    const bool isOver = figures.downAtEnd && !isWithinInstant && frame.now >= track.trace.end();
    return blueGreenFigures(track, figures, frame, state.past, frame.now, isOver)
        .value_or(figureRowOf(figures, frame, rolloutsUntil(track.trace, frame), isOver));
}

ReadoutRow upcomingFigures(const PlayedTrack& track, const Frame& frame)
{
    ReadoutRow figures = finalFigures(track);
    if (track.summary.figures.outcome == Outcome::Stalled &&
        outcomeOf(frame.focused()) != Outcome::Stalled) {
        figures.front() = {"Stalls",
                           {"in the end"},
                           "The progress deadline will pass before it finishes.",
                           Tone::Harm};
    }
    return figures;
}

void hidePause(ReadoutRow& figures)
{
    if (figures.front().isPaused) {
        figures.front() = outcomeFigure({.outcome = Outcome::Running}, {}, 1, false);
    }
}

double figuresHeight(double width)
{
    return width < 420 ? 2 * figureHeight : figureHeight;
}

QRectF figureRect(const QRectF& area, std::size_t index)
{
    if (area.height() >= 1.5 * figureHeight) {
        const QSizeF size(area.width() / 2, std::min(area.height() / 2, 170.0));
        const QRectF grid = centred(area, area.width(), 2 * size.height());
        return {grid.topLeft() +
                    QPointF(index % 2 == 0 ? 0 : size.width(), index < 2 ? 0 : size.height()),
                size};
    }
    // The second column is narrow, because it has the shortest label.
    constexpr std::array edges{0.0, 0.27, 0.47, 0.75, 1.0};
    return {area.left() + area.width() * edges.at(index), area.top(),
            area.width() * (edges.at(index + 1) - edges.at(index)), area.height()};
}

void drawFigures(const Canvas& canvas, const QRectF& area, const ReadoutRow& figures)
{
    for (std::size_t index = 0; const Readout& figure : figures) {
        const QRectF cell = figureRect(area, index++).adjusted(0, 0, -10, 0);
        const double size =
            std::clamp(std::min(cell.height() * 0.36, cell.width() * 0.2), 22.0, 60.0);
        const QFont font = textFont(size, QFont::Bold);
        const QFont small = textFont(std::max(size * 0.42, 16.0));
        QRectF rest = centred(cell, cell.width(), size * 1.25 + lineHeight(small));
        const bool isBrief =
            !figure.briefValue.isEmpty() && textWidth(figure.value, font) > rest.width() - 8;
        drawFitted(canvas, cutTop(rest, size * 1.25), isBrief ? figure.briefValue : figure.value,
                   {font, colourOf(canvas.theme, figure.tone)});
        drawText(canvas, rest, firstThatFits(figure.label, small, rest.width()),
                 {small, canvas.theme.dim});
    }
}

} // namespace rollscope::views
