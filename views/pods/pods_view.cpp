#include "views/pods/pods_view.h"

#include "views/common/boxes.h"
#include "views/common/text.h"

namespace rollscope::views {

namespace {

/// A click on a bar also seeks to that time, so the selected Pod always exists.
void addRowTargets(const Timeline& timeline, const Scene& scene, int track,
                   std::vector<HitArea>& targets)
{
    const Frame& now = scene.now->frames[track];
    const Frame& names = scene.story->track(track).trace.lastFrame();
    for (const Timeline::Row& row : timeline.rows) {
        if (timeline.isStacked || row.spans.empty()) {
            continue;
        }
        const Interval life{row.spans.front().from, row.spans.back().to};
        HitArea target{.rect = timeline.axis.stretch(life, row.rect.top(), row.rect.height()),
                       .selection = Selection{track, row.pod},
                       .group = track,
                       .takesFocus = false};
        if (now.pods.contains(row.pod)) {
            targets.push_back({.rect = {timeline.gutter.left(), row.rect.top(),
                                        timeline.gutter.width() - 6, row.rect.height()},
                               .selection = target.selection,
                               .group = track});
        } else {
            target.tip = qt(names.pods[row.pod].name) + "\nCreated at " + qt(clockText(life.from));
        }
        targets.push_back(target);
    }
}

} // namespace

PodsView::PodsView(QWidget* parent) : PaintedView(parent)
{
    setAccessibleName("Pods");
}

QSizeF PodsView::minimumArea() const
{
    const std::size_t tracks = scene().drawnTracks().size();
    return {tracks == 1 ? 520.0 : 800.0, tracks <= 2 ? 300.0 : minPresentingViewHeight};
}

PodsView::TrackCard PodsView::layOutCard(int track, const QRectF& rect) const
{
    TrackCard card{.track = track, .rect = rect, .header = trackHeaderOf(scene(), track)};
    QRectF rest = inset(rect, rect.width() < 420 ? 16 : cardPadding, 8);
    card.headerBox = cutTop(rest, rect.width() < 420 && rect.height() > 300 ? 62 : 36);
    const bool hasLives = showsPart(scene(), ViewPart::Lives, true);
    const double height = figuresHeight(rest.width());
    if (showsPart(scene(), ViewPart::Figures, rest.height() >= height + 130)) {
        card.figuresBox = hasLives ? cutBottom(rest, height) : rest;
        cutBottom(rest, 6);
        const PlayedTrack& played = scene().story->track(track);
        const TrackSnapshot state(*scene().story, motionOf(scene()).nearest(), track);
        card.figures =
            scene().hideFuture ? figuresSoFar(played, state) : upcomingFigures(played, state.frame);
        if (scene().hideCause) {
            hidePause(card.figures);
        }
    }
    if (hasLives) {
        card.timeline = layOutTimeline(scene(), track, rest);
    }
    return card;
}

void PodsView::addControls(const TrackCard& card, HitAreas& controls) const
{
    const TrackHeader& header = card.header;
    controls.targets.push_back(
        {.rect = card.headerBox,
         .tip =
             QStringList{header.name, header.settings.first(), header.serving.first()}.join('\n'),
         .group = card.track});
    if (card.timeline) {
        controls.axes.push_back(card.timeline->axis);
        addRowTargets(*card.timeline, scene(), card.track, controls.targets);
    }
    if (card.figuresBox.isEmpty()) {
        return;
    }
    for (std::size_t index = 0; const Readout& figure : card.figures) {
        controls.targets.push_back(
            {.rect = figureRect(card.figuresBox, index++),
             .tip = figure.value + ' ' + figure.label.first() + '\n' + figure.tip,
             .group = card.track});
    }
}

HitAreas PodsView::layOut(const QRectF& area)
{
    const std::vector<int> tracks = scene().drawnTracks();
    HitAreas controls;
    m_cards.clear();
    for (const QRectF& rect : trackGrid(area, static_cast<int>(tracks.size()))) {
        addControls(m_cards.emplace_back(layOutCard(tracks[m_cards.size()], rect)), controls);
    }
    return controls;
}

void PodsView::paint(const Canvas& canvas) const
{
    for (const TrackCard& card : m_cards) {
        drawCard(canvas, card.rect);
        drawHeader(canvas, card.headerBox, card.header);
        if (card.timeline) {
            drawTimeline(canvas, *card.timeline, scene(), card.track);
        }
        if (!card.figuresBox.isEmpty()) {
            drawFigures(canvas, card.figuresBox, card.figures);
        }
    }
    fadeChangeOfParts(canvas, scene());
}

} // namespace rollscope::views
