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
    QRectF head;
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
constexpr double labelStripHeight = 56;
constexpr auto pathTitle = "Rollout history";

/// A terminal that has the whole picture is set larger.
QFont terminalFontFor(const Scene& scene)
{
    return monoFont(showsPart(scene, ViewPart::Path, true) ? 16 : 20);
}

double labelStripOf(const Scene& scene)
{
    return labelStripHeight * labelRoomShare(labelsOfTrack(scene, scene.track));
}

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
    SnapshotLayout result{
        .pathCard = area,
        .availability = path.availability,
        .availabilityTone = path.availabilityTone,
        .cards = m_cards,
        .lines = transcriptOf(state, area.width() - 2 * cardPadding, terminalFontFor(scene()))};
    if (!showsPart(scene(), ViewPart::Path, true)) {
        result.terminal = std::exchange(result.pathCard, {});
        return result;
    }

    const double foot = pathFootHeight + labelStripOf(scene());
    if (showsPart(scene(), ViewPart::Commands, true)) {
        const double pitch = lineHeight(terminalFontFor(scene()));
        const double spare =
            area.height() - cardGap - pathHeadHeight - minHistoryHeight(path) - foot;
        const double mostLines =
            std::floor((std::min(area.height() * 0.4, spare) - 2 * terminalPadding) / pitch);
        const double lines =
            std::max(std::min(static_cast<double>(result.lines.size()), mostLines), 3.0);
        result.terminal = cutBottom(result.pathCard, lines * pitch + 2 * terminalPadding);
        cutBottom(result.pathCard, cardGap);
    }

    const QRectF room = result.pathCard.adjusted(cardPadding, pathHeadHeight, -cardPadding, -foot);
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
    return {1, minPresentingViewHeight};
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
    layout->head = head;
    cutLeft(head, textWidth(pathTitle, textFont(22, QFont::Bold)) + 24);
    cutRight(head, pillWidth(nearest.availability) + 16);
    layout->trackSwitch = TrackSwitch(scene(), head);

    m_cards = nearest.cards;
    const QRectF screen = inset(layout->terminal, cardPadding, terminalPadding);
    const int lineCount = static_cast<int>(nearest.lines.size());
    m_lines.setItems(screen, lineCount, lineHeight(terminalFontFor(scene())));
    if (followsPlayhead) {
        m_lines.scrollBy(lineCount);
    }

    HitAreas controls{.regions = {&m_lines, &m_cards}};
    layout->trackSwitch.addTargets(*this, controls.targets);
    addPathTargets(nearest.path, scene().track, controls.targets);
    if (!screen.isEmpty()) {
        controls.targets.push_back(
            {.rect = screen, .tip = "The kubectl commands so far", .group = limits::tracks});
    }
    m_layout = std::move(layout);
    return controls;
}

void HistoryView::paint(const Canvas& canvas) const
{
    const double share = motionOf(scene()).share;
    const Layout& layout = *m_layout;
    const SnapshotLayout& nearest = share < 0.5 ? layout.earlier : layout.later;
    if (!layout.pathCard.isEmpty()) {
        drawCard(canvas, layout.pathCard);
        QRectF head = layout.head;
        drawPillAtRight(canvas, head, {nearest.availability}, nearest.availabilityTone,
                        head.width());
        cutLeft(head, drawTitle(canvas, head, pathTitle) + 14);
        if (scene().nearestDisplay() && scene().story->trackCount() > 1) {
            drawText(canvas, head.translated(0, 2),
                     qt(scene().story->track(scene().track).trace.track().name),
                     {textFont(18), canvas.theme.dim});
        }
        layout.trackSwitch.draw(canvas);
        drawHistory(canvas, layout.earlier.path, layout.later.path, share, scene());
        m_cards.drawBar(canvas);
        if (!nearest.path.cards.empty()) {
            QRectF strip = inset(layout.pathCard, cardPadding, 0);
            strip.setTop(nearest.path.cards.front().rect.bottom() + 12);
            drawHistoryLabels(canvas, nearest.path, strip, scene());
        }
    }
    if (!layout.terminal.isEmpty()) {
        drawCard(canvas, layout.terminal);
        drawTranscript(canvas, nearest.lines, m_lines, terminalFontFor(scene()));
    }
    fadeChangeOfParts(canvas, scene());
}

} // namespace rollscope::views
