#include "views/traffic/guard_strip.h"

#include "model/explanation/wording/explanation.h"
#include "model/explanation/wording/guard_words.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"
#include "views/traffic/plot_paint.h"

namespace rollscope::views {

namespace {

constexpr double guardMarkerSize = 14;

QFont guardFont()
{
    return textFont(16, QFont::DemiBold);
}

QString describeDecision(const Frame& frame, const GuardDecision& decision)
{
    const Explanation words = explainGuard(frame, decision);
    QStringList lines{qt(words.actor + ", at " + clockText(frame.now)), qt(words.headline)};
    for (const CalculationLine& line : words.arithmetic) {
        lines << qt(calculationText(line));
    }
    return lines.join('\n');
}

} // namespace

std::vector<GuardMark> guardMarksOf(const Story& story, int track)
{
    const Trace& trace = story.track(track).trace;
    if (!trace.track().guards) {
        return {};
    }
    std::vector<GuardMark> marks;
    Frame frame = trace.firstFrame();
    for (const Event& event : trace.events()) {
        apply(frame, event);
        if (const auto* decided = event.as<GuardDecided>()) {
            if (!marks.empty()) {
                marks.back().until = event.at;
            }
            marks.push_back({event.at, story.stepOf(track, event.id), decided->decision->verdict,
                             trace.end(), describeDecision(frame, *decided->decision)});
        }
    }
    return marks;
}

GuardStrip::GuardStrip(const Scene& scene, const QRectF& area, const std::vector<GuardMark>& marks)
    : rect(area), axis(scene, plotBesideLabels(scene, area.adjusted(plotGutterWidth, 0, 0, 0)))
{
    const double top = area.center().y() - guardMarkerSize / 2;
    for (const GuardMark& mark : marks) {
        const double left = axis.scale.x(mark.at) - guardMarkerSize / 2;
        // If two markers overlap, the later one replaces the earlier.
        if (mark.at <= axis.horizon && axis.scale.shows(mark.at)) {
            if (!markers.empty() && markers.back().rect.right() > left) {
                markers.pop_back();
            }
            markers.push_back({mark, {left, top, guardMarkerSize, guardMarkerSize}});
        }
    }
    for (std::size_t index = 0; index < markers.size(); ++index) {
        Marker& marker = markers[index];
        if (marker.mark.verdict == GuardDecision::Verdict::Hold) {
            marker.hold = axis.stretch({marker.mark.at, marker.mark.until}, top + 2, thinnestBar);
            continue;
        }
        const double width = textWidth(qt(verdictLabel(marker.mark.verdict)), guardFont()) + 1;
        const QRectF label(marker.rect.right() + 4, area.top(), width, area.height());
        if (label.right() <=
            (index + 1 < markers.size() ? markers[index + 1].rect.left() : area.right())) {
            marker.label = label;
        }
    }
}

void GuardStrip::draw(const Canvas& canvas, bool hasGuards) const
{
    const Theme& theme = canvas.theme;
    drawText(canvas, rect, "Guard", {guardFont(), theme.ink});
    const QFont font = textFont(16);
    if (markers.empty()) {
        drawText(canvas, axis.plot,
                 firstThatFits(hasGuards
                                   ? QStringList{"your tooling, not Kubernetes", "your tooling"}
                                   : QStringList{"none in this track", "none"},
                               font, axis.plot.width()),
                 {font, theme.dim});
        return;
    }
    QRectF free = axis.plot;
    free.setLeft(std::max({markers.back().rect.right(), markers.back().label.right(),
                           markers.back().hold.right()}) +
                 12);
    drawText(
        canvas, free,
        firstThatFits({"your tooling, not Kubernetes", "your tooling", ""}, font, free.width()),
        {font, theme.dim, Qt::AlignRight});
    for (const Marker& marker : markers) {
        const bool isInFuture = marker.mark.at > axis.playhead;
        const bool resumes = marker.mark.verdict == GuardDecision::Verdict::Resume;
        const QColor colour = resumes ? theme.good : theme.harm;
        if (!marker.label.isEmpty()) {
            drawText(canvas, marker.label, qt(verdictLabel(marker.mark.verdict)),
                     {guardFont(), isInFuture ? theme.dim : colour});
        }
        const ScopedOpacity faded(canvas, isInFuture ? futureOpacity : 1);
        if (marker.mark.verdict == GuardDecision::Verdict::Hold) {
            fillRounded(canvas, marker.hold, 0, theme.tint(theme.accent, 0.35));
            for (const double shift : {-2.5, 2.5}) {
                fillRounded(canvas, centred(marker.rect, 3, 12).translated(shift, 0), 1,
                            theme.accent);
            }
        } else {
            drawIcon(canvas, marker.rect, resumes ? Icon::Tick : Icon::Warning, colour);
        }
    }
}

} // namespace rollscope::views
