#include "views/history/history_view.h"

#include "views/common/boxes.h"
#include "views/common/scene.h"
#include "views/common/segmented_control.h"
#include "views/common/text.h"
#include "views/history/path_diagram.h"
#include "views/history/transcript.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {

/// The layout at one snapshot.
struct HistoryView::SnapshotLayout {
    QRectF pathCard;
    QRectF terminal;
    QString availability;
    Tone availabilityTone = Tone::Plain;
    HistoryLayout path;
    ScrollRegion cards;
    std::vector<TranscriptLine> lines;
};

struct HistoryView::Layout {
    SnapshotLayout earlier;
    SnapshotLayout later;
    QRectF pathCard;
    QRectF terminal;
    QRectF title;
    QRectF availability;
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

void addPathTargets(const HistoryLayout& path, int track, std::vector<HitArea>& targets)
{
    for (const RevisionCard& card : path.cards) {
        const HistoryEntry& revision = card.revision;
        QStringList lines{revision.title.first(),    revision.image,   revision.changeCause,
                          revision.desired.value(0), revision.verdict, revision.detail};
        lines.removeAll(QString());
        targets.push_back({.rect = card.rect,
                           .selection = Selection{track, revision.id},
                           .tip = lines.join('\n'),
                           .group = track});
        card.pods.addTargets(track, targets);
    }
    for (const ChangeArrow& arrow : path.arrows) {
        targets.push_back({.rect = arrow.label, .tip = arrow.change.tip, .takesFocus = false});
    }
}

} // namespace

HistoryView::HistoryView(QWidget* parent) : PaintedView(parent)
{
    setAccessibleName("History");
}

HistoryView::~HistoryView() = default;

HistoryView::SnapshotLayout HistoryView::layOutSnapshot(const Snapshot& snapshot,
                                                        const QRectF& area,
                                                        bool followsPlayhead) const
{
    const TrackSnapshot state(*scene().story, snapshot, scene().track);
    const RevisionHistory path = revisionHistoryOf(scene().story->track(scene().track), state);
    SnapshotLayout result{.pathCard = area,
                          .availability = path.availability,
                          .availabilityTone = path.availabilityTone,
                          .cards = m_cards,
                          .lines = transcriptOf(state, area.width() - 2 * cardPadding)};

    const double spare =
        area.height() - cardGap - pathHeadHeight - minHistoryHeight(path) - pathFootHeight;
    const double mostLines =
        std::floor((std::min(area.height() * 0.4, spare) - 2 * terminalPadding) / transcriptPitch);
    const double lines =
        std::max(std::min(static_cast<double>(result.lines.size()), mostLines), 3.0);
    result.terminal = cutBottom(result.pathCard, lines * transcriptPitch + 2 * terminalPadding);
    cutBottom(result.pathCard, cardGap);

    const QRectF room =
        result.pathCard.adjusted(cardPadding, pathHeadHeight, -cardPadding, -pathFootHeight);
    result.path = layOutHistory(path, state, room, result.cards);
    if (followsPlayhead && result.cards.overflows()) {
        const auto current = std::ranges::find(path.revisions, true, &HistoryEntry::isCurrent);
        result.cards.reveal(static_cast<int>(path.revisions.size()) - 1);
        result.cards.reveal(static_cast<int>(current - path.revisions.begin()));
        result.path = layOutHistory(path, state, room, result.cards);
    }
    return result;
}

QSizeF HistoryView::minimumArea() const
{
    return {1, presentedHeight};
}

HitAreas HistoryView::layOut(const QRectF& area)
{
    const Motion motion = motionOf(scene());
    const bool followsPlayhead = !m_layout || !motion.isStatic() || m_layout->area != area ||
                                 m_layout->position != scene().now->position ||
                                 m_layout->track != scene().track;
    auto layout = std::make_unique<Layout>(
        Layout{.later = layOutSnapshot(*motion.later, area, followsPlayhead),
               .position = scene().now->position,
               .track = scene().track,
               .area = area});
    layout->earlier =
        motion.isStatic() ? layout->later : layOutSnapshot(*motion.earlier, area, followsPlayhead);
    const SnapshotLayout& nearest = motion.share < 0.5 ? layout->earlier : layout->later;
    layout->pathCard = between(layout->earlier.pathCard, layout->later.pathCard, motion.share);
    layout->terminal = between(layout->earlier.terminal, layout->later.terminal, motion.share);

    QRectF head(area.left() + cardPadding, area.top(), area.width() - 2 * cardPadding,
                pathHeadHeight);
    layout->title = cutLeft(head, textWidth(pathTitle, textFont(20, QFont::Bold)) + 24);
    const QRectF availability = cutRight(head, pillWidth(nearest.availability));
    layout->availability = centred(availability, availability.width(), pillHeight);
    layout->trackSwitch = TrackSwitch(scene(), head.adjusted(0, 0, -16, 0));

    m_cards = nearest.cards;
    const QRectF screen = inset(layout->terminal, cardPadding, terminalPadding);
    const int lineCount = static_cast<int>(nearest.lines.size());
    m_lines.setItems(screen, lineCount, transcriptPitch);
    if (followsPlayhead) {
        m_lines.scrollBy(lineCount);
    }

    HitAreas controls{.regions = {&m_lines, &m_cards}};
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
    const SnapshotLayout& nearest = share < 0.5 ? layout.earlier : layout.later;
    drawCard(canvas, layout.pathCard);
    drawTitle(canvas, layout.title, pathTitle);
    layout.trackSwitch.draw(canvas);
    drawPill(canvas, layout.availability, nearest.availability, nearest.availabilityTone);
    drawHistory(canvas, layout.earlier.path, layout.later.path, share, scene());
    m_cards.drawBar(canvas);
    drawCard(canvas, layout.terminal);
    drawTranscript(canvas, nearest.lines, m_lines);
}

} // namespace rollscope::views
