#include "views/caption/caption_bar.h"

#include "model/explanation/wording/words.h"
#include "views/caption/progress_scale.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {
namespace {

constexpr double captionSideMargin = 32;
constexpr int smallestCaptionType = 16;
constexpr double progressThickness = 10;

QFont captionLinkFont()
{
    return textFont(18, QFont::DemiBold);
}

QFont captionClockFont()
{
    return monoFont(18, QFont::Bold);
}

/// Whole seconds: a clock that runs would otherwise flicker with fractions.
QString wholeClockText(Time time)
{
    return qt(clockText(std::chrono::floor<std::chrono::seconds>(time)));
}

/// "After a wait of 600 s" at the step that ends a long wait, and otherwise nothing.
QString waitRemark(const Story& story, const Snapshot& now)
{
    constexpr Duration longWait = 30s;
    const Time reached = story.steps()[now.step].position.time;
    const Duration waited =
        now.step == 0 ? 0s : reached - story.steps()[now.step - 1].position.time;
    return waited >= longWait && now.position.time == reached
               ? "After a wait of " + qt(durationText(waited))
               : QString();
}

void layOutWords(const CaptionBar& bar, const QRectF& room, CaptionBarLayout& layout)
{
    constexpr double gap = 20;
    constexpr double headlineHeight = 36;
    layout.text = fitStyled(bar.caption.text, 20, 19, QFont::Normal, room.width(), 1);
    if (layout.text.isCut) {
        layout.text =
            fitStyled(bar.caption.text, 19, smallestCaptionType, QFont::Normal, room.width(), 2);
    }
    QRectF rest = room;
    cutTop(rest, layout.text.lineCount > 1 ? 4 : 13);
    QRectF row = cutTop(rest, headlineHeight);
    layout.text.moveBy(rest.topLeft() + QPointF(0, layout.text.lineCount > 1 ? 0 : 4));

    if (!bar.link.isEmpty()) {
        layout.link = cutRight(row, textWidth(bar.link, captionLinkFont()));
        cutRight(row, gap);
    }
    if (!bar.remark.isEmpty()) {
        const double wanted = textWidth(bar.remark, captionLinkFont()) + 28;
        layout.remark = inset(cutRight(row, std::min(wanted, row.width() * 0.4)), 0, 3);
        cutRight(row, gap);
    }
    layout.headline = fitStyled(bar.caption.headline, 28, 18, QFont::Bold, row.width(), 1);
    layout.headline.moveBy({row.left(), row.center().y() - layout.headline.pitch / 2});
}

void drawProgress(const Canvas& canvas, const CaptionBar& bar, const QRectF& track)
{
    const Theme& theme = canvas.theme;
    const double pitch = track.width() / bar.segments;
    const double gap = bar.segments > 1 ? std::min(6.0, pitch / 4) : 0;
    for (int index = 0; index < bar.segments; ++index) {
        QRectF segment(track.left() + pitch * index, track.top(), pitch - gap, track.height());
        const double filled = std::min(bar.progress * bar.segments - index, 1.0);
        fillRounded(canvas, segment, progressThickness / 2, theme.line);
        if (filled > 1e-6) {
            segment.setWidth(std::max(segment.width() * filled, std::min(pitch, track.height())));
            fillRounded(canvas, segment, progressThickness / 2, theme.accent);
        }
    }
    for (const CaptionBar::Mark& mark : bar.marks) {
        const double x = track.left() + track.width() * mark.share;
        drawLine(canvas, {x, track.top() - 3, x, track.bottom() + 3},
                 mark.isHarm ? theme.harm : theme.dim, 2);
    }
}

} // namespace

CaptionBar barOfChapter(const Story& story, const PlayedLesson& lesson, std::size_t chapter)
{
    const ProgressScale scale(story, lesson, false);
    return {.caption = lesson.chapters[chapter].caption,
            .segments = scale.segments(),
            .progress = scale.ofChapter(chapter),
            .clock = lesson.chapters[chapter].position.time};
}

CaptionBar barOfStep(const Scene& scene, const PlayedLesson& lesson, const Explanation& explanation)
{
    const Snapshot& now = *scene.now;
    const ProgressScale scale(*scene.story, lesson, scene.hideFuture);
    CaptionBar bar{.caption = captionOf(explanation),
                   .remark = waitRemark(*scene.story, now),
                   .segments = scale.segments(),
                   .progress = scale.ofTime(now.step, now.position.time),
                   .clock = now.position.time};
    for (const TimelineMarker& marker : scene.story->markers()) {
        if (lesson.chapters.empty() && !scene.hideCause &&
            (!scene.hideFuture || marker.step <= now.step)) {
            bar.marks.push_back({scale.ofStep(marker.step), marker.isHarm});
        }
    }
    return bar;
}

CaptionBar barInMovement(CaptionBar to, double progressFrom, double share, Time clock)
{
    to.progress = std::lerp(progressFrom, to.progress, share);
    to.clock = clock;
    return to;
}

CaptionBarLayout layOutCaptionBar(const CaptionBar& bar, const QRectF& area,
                                  const QMarginsF& footMargins)
{
    CaptionBarLayout layout{.area = area};
    QRectF rest = inset(area, captionSideMargin, 0);
    QRectF foot = cutBottom(rest, captionFootHeight);
    // Wide enough for most runs, so that the progress bar does not move as the clock advances.
    const double clockWidth = std::max(textWidth("00:00", captionClockFont()),
                                       textWidth(wholeClockText(bar.clock), captionClockFont()));
    layout.clock = cutRight(foot, clockWidth + 18);
    foot = foot.marginsRemoved(footMargins);
    layout.track = centred(foot, foot.width(), progressThickness);
    if (rest.height() >= captionFootHeight) {
        layOutWords(bar, rest, layout);
    }
    return layout;
}

void drawCaptionBar(const Canvas& canvas, const CaptionBar& bar, const CaptionBarLayout& layout)
{
    const Theme& theme = canvas.theme;
    canvas.painter.fillRect(layout.area, theme.card);
    canvas.painter.fillRect(QRectF(layout.area.topLeft(), QSizeF(layout.area.width(), 1)),
                            theme.line);
    const QColor& headline = bar.caption.isHarm ? theme.harm : theme.ink;
    drawStyled(canvas, layout.headline, headline, headline);
    if (bar.showsText) {
        drawStyled(canvas, layout.text, theme.dim, theme.ink);
    }
    if (!layout.remark.isEmpty()) {
        fillRounded(canvas, layout.remark, layout.remark.height() / 2, theme.soft);
        drawText(canvas, inset(layout.remark, 13, 0), bar.remark,
                 {captionLinkFont(), theme.ink, Qt::AlignHCenter});
    }
    if (!layout.link.isEmpty()) {
        drawText(canvas, layout.link, bar.link, {captionLinkFont(), theme.accent});
    }
    drawProgress(canvas, bar, layout.track);
    drawText(canvas, layout.clock, wholeClockText(bar.clock),
             {captionClockFont(), theme.ink, Qt::AlignRight});
}

} // namespace rollscope::views
