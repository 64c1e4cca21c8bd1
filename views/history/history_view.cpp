#include "views/history/history_view.h"

#include "views/common/boxes.h"
#include "views/common/motion.h"
#include "views/common/text.h"
#include "views/common/track_switch.h"
#include "views/history/path_paint.h"
#include "views/history/transcript.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {

/// The layout at one snapshot.
struct HistoryView::Still {
    QRectF pathCard;
    QRectF terminal;
    QString record;
    Tone recordTone = Tone::Plain;
    PathLayout path;
    ScrollRegion cards;
    std::vector<TranscriptLine> lines;
};

struct HistoryView::Layout {
    Still earlier;
    Still later;
    QRectF pathCard;
    QRectF terminal;
    QRectF title;
    QRectF record;
    TrackSwitch trackSwitch;

    // The user's scroll position is kept until one of these changes.
    Position position;
    int track = 0;
    QRectF area;
};

namespace {

constexpr double pathHeadHeight = 54;
constexpr double pathFootHeight = 20;
constexpr double terminalPadding = 12;
constexpr auto pathTitle = "Rollout history";

void addPathTargets(const PathLayout& path, int track, std::vector<Target>& targets)
{
    for (const RevisionCard& card : path.cards) {
        const Revision& revision = card.revision;
        QStringList lines{revision.title.first(),    revision.image,   revision.changeCause,
                          revision.desired.value(0), revision.verdict, revision.detail};
        lines.removeAll(QString());
        targets.push_back({.rect = card.rect,
                           .selection = Selection{track, revision.id},
                           .tip = lines.join('\n'),
                           .group = track});
        card.pods.addTargets(track, targets);
    }
    for (const PassageArrow& arrow : path.arrows) {
        targets.push_back({.rect = arrow.label, .tip = arrow.passage.tip, .takesFocus = false});
    }
}

} // namespace

HistoryView::HistoryView(QWidget* parent) : PaintedView(parent)
{
    setAccessibleName("History");
}

HistoryView::~HistoryView() = default;

HistoryView::Still HistoryView::stillOf(const Snapshot& snapshot, const QRectF& area,
                                        bool follows) const
{
    const TrackMoment moment(*scene().story, snapshot, scene().track);
    const UndoPath path = undoPathOf(scene().story->track(scene().track), moment);
    Still still{.pathCard = area,
                .record = path.record,
                .recordTone = path.recordTone,
                .cards = m_cards,
                .lines = transcriptOf(moment, area.width() - 2 * cardPadding)};

    const double spare =
        area.height() - cardGap - pathHeadHeight - leastPathHeight(path) - pathFootHeight;
    const double mostLines =
        std::floor((std::min(area.height() * 0.4, spare) - 2 * terminalPadding) / transcriptPitch);
    const double lines =
        std::max(std::min(static_cast<double>(still.lines.size()), mostLines), 3.0);
    still.terminal = cutBottom(still.pathCard, lines * transcriptPitch + 2 * terminalPadding);
    cutBottom(still.pathCard, cardGap);

    const QRectF room =
        still.pathCard.adjusted(cardPadding, pathHeadHeight, -cardPadding, -pathFootHeight);
    still.path = layOutPath(path, moment, room, still.cards);
    if (follows && still.cards.overflows()) {
        const auto current = std::ranges::find(path.revisions, true, &Revision::isCurrent);
        still.cards.reveal(static_cast<int>(path.revisions.size()) - 1);
        still.cards.reveal(static_cast<int>(current - path.revisions.begin()));
        still.path = layOutPath(path, moment, room, still.cards);
    }
    return still;
}

QSizeF HistoryView::leastArea() const
{
    return {1, presentedHeight};
}

Controls HistoryView::layOut(const QRectF& area)
{
    const Motion motion = motionOf(scene());
    const bool follows = !m_layout || !motion.isStill() || m_layout->area != area ||
                         m_layout->position != scene().now->position ||
                         m_layout->track != scene().track;
    auto layout = std::make_unique<Layout>(Layout{.later = stillOf(*motion.later, area, follows),
                                                  .position = scene().now->position,
                                                  .track = scene().track,
                                                  .area = area});
    layout->earlier = motion.isStill() ? layout->later : stillOf(*motion.earlier, area, follows);
    const Still& nearest = motion.share < 0.5 ? layout->earlier : layout->later;
    layout->pathCard = between(layout->earlier.pathCard, layout->later.pathCard, motion.share);
    layout->terminal = between(layout->earlier.terminal, layout->later.terminal, motion.share);

    QRectF head(area.left() + cardPadding, area.top(), area.width() - 2 * cardPadding,
                pathHeadHeight);
    layout->title = cutLeft(head, textWidth(pathTitle, textFont(20, QFont::Bold)) + 24);
    const QRectF record = cutRight(head, pillWidth(nearest.record));
    layout->record = centred(record, record.width(), pillHeight);
    layout->trackSwitch = TrackSwitch(scene(), head.adjusted(0, 0, -16, 0));

    m_cards = nearest.cards;
    const QRectF screen = inset(layout->terminal, cardPadding, terminalPadding);
    const int lineCount = static_cast<int>(nearest.lines.size());
    m_lines.setItems(screen, lineCount, transcriptPitch);
    if (follows) {
        m_lines.scrollBy(lineCount);
    }

    Controls controls{.regions = {&m_lines, &m_cards}};
    layout->trackSwitch.addTargets(*this, controls.targets);
    addPathTargets(nearest.path, scene().track, controls.targets);
    controls.targets.push_back(
        {.rect = screen, .tip = "The kubectl commands so far", .group = limits::tracks});
    m_layout = std::move(layout);
    return controls;
}

void HistoryView::paint(const Canvas& canvas) const
{
    const double share = motionOf(scene()).share;
    const Layout& layout = *m_layout;
    const Still& nearest = share < 0.5 ? layout.earlier : layout.later;
    drawCard(canvas, layout.pathCard);
    drawTitle(canvas, layout.title, pathTitle);
    layout.trackSwitch.draw(canvas);
    drawPill(canvas, layout.record, nearest.record, nearest.recordTone);
    drawPath(canvas, layout.earlier.path, layout.later.path, share, scene());
    m_cards.drawBar(canvas);
    drawCard(canvas, layout.terminal);
    drawTranscript(canvas, nearest.lines, m_lines);
}

} // namespace rollscope::views
