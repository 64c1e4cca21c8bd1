#include "model/explanation/wording/verdict_words.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/text.h"
#include "views/scheduler/scheduler_picture.h"

namespace rollscope::views {

namespace {

void paintPartHeadings(const Canvas& canvas, const SchedulerPicture& picture)
{
    const Theme& theme = canvas.theme;
    const SchedulerLayout& layout = picture.layout;
    const TextStyle plain{textFont(18, QFont::Bold), theme.dim};
    const Time shown = picture.board.frame.now;
    const bool isPast = picture.board.attempt && shown < picture.scene.now->position.time;
    const QString at = " at " + qt(clockText(shown));
    drawFitted(canvas, layout.nodesTitle,
               isPast ? firstThatFits({"Nodes as they were" + at, "Nodes" + at}, plain.font,
                                      layout.nodesTitle.width() - 12)
                      : "Nodes",
               plain, 14);
    if (!picture.board.attempt) {
        drawFitted(canvas, layout.headings.front(), "Pods on each", plain, 14);
        return;
    }
    const std::array<QString, 3> titles{"1  Filter", "2  Score", "3  Bind"};
    for (std::size_t index = 0; index < titles.size(); ++index) {
        const QRectF& box = layout.headings[index];
        const bool isCurrent = static_cast<std::size_t>(picture.part) == index;
        const double width = drawFitted(canvas, box, titles[index],
                                        {plain.font, isCurrent ? theme.accent : theme.dim}, 13);
        if (isCurrent) {
            fillRounded(canvas, QRectF(box.left(), box.bottom() - 2, width, 3), 1.5, theme.accent);
        }
    }
}

void paintVerdict(const Canvas& canvas, const Frame& frame, const NodeVerdict& verdict,
                  const QRectF& box)
{
    const Theme& theme = canvas.theme;
    if (!verdict.examined) {
        drawText(canvas, box, "Not tried: enough nodes had passed", {textFont(15), theme.dim});
        return;
    }
    const bool isTall = box.height() >= 70;
    const double titleHeight = isTall ? 28 : 22;
    const double detailHeight = verdict.objection ? titleHeight - 3 : 0;
    QRectF rest = centred(box, box.width(), titleHeight + detailHeight);
    QRectF title = cutTop(rest, titleHeight);
    const QColor colour = verdict.objection ? theme.harm : theme.good;
    drawIcon(canvas, centred(cutLeft(title, 16), 16, 16),
             verdict.objection ? Icon::Cross : Icon::Tick, colour);
    cutLeft(title, 7);
    drawFitted(canvas, title, verdict.objection ? qt(objectionTitle(*verdict.objection)) : "Fits",
               {textFont(isTall ? 18 : 16, QFont::Bold), colour}, 13);
    if (verdict.objection) {
        cutLeft(rest, 23);
        drawFitted(canvas, rest, qt(objectionText(frame, *verdict.objection)),
                   {textFont(isTall ? 15 : 14), theme.dim}, 12);
    }
}

void paintEmptySlot(const Canvas& canvas, const QRectF& slot)
{
    strokeRounded(canvas, slot, 9, QPen(canvas.theme.dim, 1.2, Qt::DashLine));
    drawFitted(canvas, inset(slot, 4, 0), "next step",
               {textFont(13), canvas.theme.dim, Qt::AlignHCenter}, 10);
}

/// Draws the bound Pod in its node's slot, or moving there from the Pod card.
void paintBoundPod(const Canvas& canvas, const SchedulerPicture& picture, const QRectF& slot)
{
    const Frame& frame = picture.board.frame;
    PodLook look = lookOf(frame, *picture.board.pod(), frame.now);
    look.style.fill = PodFill::Starting;
    look.status = {"Bound"};
    const QPointF wayLeft =
        (picture.layout.podGlyph.center() - slot.center()) * (1 - picture.wayToNode());
    drawPod(canvas, slot.translated(wayLeft), look);
}

void paintTenants(const Canvas& canvas, const SchedulerPicture& picture, const NodeRow& row)
{
    const Frame& frame = picture.board.frame;
    for (const TenantBox& tenant : row.tenants) {
        drawPod(canvas, tenant.rect, lookOf(frame, frame.pods[tenant.pod], frame.now));
        if (picture.scene.selection == Selection{picture.scene.track, tenant.pod}) {
            drawRing(canvas, tenant.rect, podRadius(tenant.rect), Ring::Selection);
        }
    }
    const std::size_t pods = frame.nodes[row.node].pods.size();
    const TextStyle style{textFont(14), canvas.theme.dim};
    if (pods == 0) {
        const QRectF& column = picture.layout.headings.front();
        drawText(canvas, {column.left(), row.panel.top(), column.width(), row.panel.height()},
                 "none", style);
    } else if (pods > row.tenants.size()) {
        drawText(canvas, row.moreTenants, QString("+%1 more").arg(pods - row.tenants.size()),
                 style);
    }
}

void paintNodeRow(const Canvas& canvas, const SchedulerPicture& picture, const NodeRow& row)
{
    const Theme& theme = canvas.theme;
    const NodeBoard& board = picture.board;
    drawPanel(canvas, row.panel);
    if (picture.scene.selection == Selection{picture.scene.track, row.node}) {
        drawRing(canvas, row.panel, 10, Ring::Selection);
    }
    const bool isNameAbove = row.name.height() < row.panel.height();
    paintNodeName(canvas, row.name, board.frame.nodes[row.node],
                  {textFont(isNameAbove ? 18 : 16, QFont::Bold), theme.ink}, 13);
    for (const RoomGauge& gauge : row.gauges) {
        paintRoomGauge(canvas, picture, row.node, gauge);
    }
    if (!board.attempt) {
        paintTenants(canvas, picture, row);
        return;
    }
    const NodeVerdict& verdict = board.attempt->verdicts[row.node];
    paintVerdict(canvas, board.frame, verdict, row.verdict);
    if (picture.scoresShown() == 0 || !verdict.passed()) {
        return;
    }
    const Faded arriving(canvas, picture.scoresShown());
    if (verdict.parts.empty()) {
        drawFitted(canvas, row.score, "Not scored: no other node fits", {textFont(15), theme.dim},
                   12);
    } else {
        paintScoreStack(canvas, board, *board.attempt, row);
    }
    if (board.winner() == row.node) {
        strokeRounded(canvas, row.panel, 10, QPen(theme.accent, 2));
        if (picture.wayToNode() < 1) {
            paintEmptySlot(canvas, row.slot);
        }
    }
}

void paintNoFit(const Canvas& canvas, const FitFailure& failure, const QRectF& box)
{
    const Theme& theme = canvas.theme;
    fillRounded(canvas, box, 10, theme.tint(theme.harm, 0.08));
    QRectF rest = inset(box, 0, 11);
    cutLeft(rest, 18);
    drawIcon(canvas, centred(cutLeft(rest, 18), 18, 18), Icon::Warning, theme.harm);
    cutLeft(rest, 12);
    cutRight(rest, 12);
    drawWrapped(canvas, rest, qt(failure.message()), {noFitFont(), theme.harm});
}

void paintNodesFooter(const Canvas& canvas, const SchedulerPicture& picture)
{
    const NodeBoard& board = picture.board;
    const QRectF& box = picture.layout.footer;
    const TextStyle note{textFont(14), canvas.theme.dim};
    if (board.attempt && !board.winner()) {
        paintNoFit(canvas, board.attempt->decision.failure, box);
    } else if (board.attempt && picture.part != SchedulingPart::Filter) {
        paintScoreLegend(canvas, board, *board.attempt, box);
    } else {
        drawText(canvas, inset(box, 18, 0),
                 board.frame.track->nodesAreInvented
                     ? "The scenario lists no nodes, so these were generated."
                     : "A bar is what the Pods on a node request, not what they use.",
                 note);
    }
}

} // namespace

void paintNodeName(const Canvas& canvas, const QRectF& box, const NodeState& node, TextStyle style,
                   int smallest)
{
    QFont least = style.font;
    least.setPixelSize(smallest);
    const QString name = elidedLeft(qt(node.name()), least, box.width() - 1);
    drawFitted(canvas, box, name, std::move(style), smallest);
}

void paintNodesCard(const Canvas& canvas, const SchedulerPicture& picture)
{
    const SchedulerLayout& layout = picture.layout;
    drawCard(canvas, layout.nodesCard);
    layout.trackSwitch.draw(canvas);
    if (picture.board.frame.nodes.empty()) {
        drawNotice(canvas, layout.nodesCard, "No nodes",
                   "This cluster has no node, so every Pod stays Pending.");
        return;
    }
    paintPartHeadings(canvas, picture);
    for (std::size_t index = 0; index < layout.groupChips.size(); ++index) {
        const VerdictGroup& group = picture.board.groups[index];
        drawPill(canvas, layout.groupChips[index], groupLabel(group), group.tone);
    }
    for (const NodeRow& row : layout.rows) {
        paintNodeRow(canvas, picture, row);
    }
    if (picture.board.frame.nodes.size() == 1 && layout.belowRows.height() >= 90) {
        drawNotice(canvas, layout.belowRows, "There is only one node",
                   "The scheduler still checks that each Pod fits, but it scores nodes only when "
                   "two or more pass. Add nodes to the scenario to see scores.");
    }
    paintNodesFooter(canvas, picture);
    for (const NodeRow& row : layout.rows) {
        if (picture.board.winner() == row.node && picture.wayToNode() > 0) {
            paintBoundPod(canvas, picture, row.slot);
        }
    }
}

} // namespace rollscope::views
