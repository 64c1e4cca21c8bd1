#include "views/scheduler/scheduler_picture.h"

#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/simulation/analysis/resource_use.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"

#include <algorithm>
#include <map>

namespace rollscope::views {

namespace {

/// The amount requested on a node, keyed by (is terminating, hue), so that terminating Pods are
/// drawn last, next to the free space.
std::map<std::pair<bool, int>, Amount> requestsOn(const Frame& frame, const NodeState& node,
                                                  std::string_view resource)
{
    std::map<std::pair<bool, int>, Amount> held;
    for (const PodId id : node.pods) {
        const Pod& pod = frame.pods[id];
        held[{!pod.isActive(), hueOf(frame, pod)}] += requestOf(*pod.podTemplate, resource);
    }
    return held;
}

/// "GPU", "cpu": short enough for a gauge.
QString gaugeLabel(const std::string& resource)
{
    if (resource == "ephemeral-storage") {
        return "storage";
    }
    return isExtendedResource(resource) ? qt(resourceNoun(resource)).remove(" slice")
                                        : qt(resource);
}

/// Paints what a node's Pods request of a resource, and what the new Pod would add.
void paintResourceGauge(const Canvas& canvas, const SchedulerPicture& picture, NodeId nodeId,
                        const ResourceGauge& gauge)
{
    const Theme& theme = canvas.theme;
    const Frame& frame = picture.table.frame;
    const NodeState& node = frame.nodes[nodeId];
    const Amount added = picture.table.requestOn(nodeId, gauge.resource);
    const Amount allocatable = node.object->allocatable.of(gauge.resource);
    const bool overflows = added > 0 && added > node.free(gauge.resource);

    const double size = gauge.label.height() >= 22 ? 15 : 13;
    drawFitted(canvas, gauge.label, gaugeLabel(gauge.resource), {textFont(size), theme.dim}, 10);
    drawFitted(canvas, gauge.sum, gauge.sumText,
               {monoFont(size), overflows ? theme.harm : theme.dim, Qt::AlignRight}, 10);

    const auto widthOf = [&](Amount amount) {
        return gauge.bar.width() * static_cast<double>(amount) /
               static_cast<double>(std::max<Amount>(allocatable, 1));
    };
    QRectF rest = gauge.reach;
    if (allocatable > 0) {
        fillRounded(canvas, gauge.bar, 4, theme.line);
    }
    for (const auto& [holder, amount] : requestsOn(frame, node, gauge.resource)) {
        const auto [isLeaving, hue] = holder;
        const QRectF part = cutLeft(rest, widthOf(amount));
        if (part.width() <= 0) {
            continue;
        }
        if (hue < 0 && !isLeaving) {
            fillRounded(canvas, part, 4, theme.tint(theme.dim, 0.62));
        } else {
            drawPodBar(canvas, part, {hue, isLeaving ? PodFill::Terminating : PodFill::Ready}, 4);
        }
    }
    if (added == 0) {
        return;
    }
    const QRectF request = cutLeft(rest, std::max(widthOf(added), 4.0));
    if (overflows) {
        {
            const ScopedOpacity seeThrough(canvas, 0.2);
            fillRounded(canvas, request, 4, theme.harm);
        }
        strokeRounded(canvas, request, 4, QPen(theme.harm, 1.5));
    } else {
        const bool isBound = picture.isBound() && picture.table.winner() == nodeId;
        const int hue = hueOf(frame, *picture.table.pod());
        drawPodBar(canvas, request, {hue, isBound ? PodFill::Starting : PodFill::Unbound}, 4);
    }
}

struct ScoreShade {
    QColor fill;
    QColor text;
};

/// Score parts are grey, because hues mean templates. The deciding part is the strongest, and parts
/// that are equal on all nodes the faintest.
ScoreShade shadeOf(const Theme& theme, const NodeTable& table, const Attempt& attempt,
                   std::size_t column)
{
    if (attempt.columns[column].isEqualEverywhere) {
        return {theme.line, theme.tint(theme.ink, 0.78)};
    }
    if (attempt.decidingColumn == column) {
        return {theme.ink, theme.card};
    }
    const std::array shades{ScoreShade{theme.dim, theme.card},
                            ScoreShade{theme.tint(theme.dim, 0.52), theme.ink},
                            ScoreShade{theme.tint(theme.ink, 0.82), theme.card},
                            ScoreShade{theme.tint(theme.dim, 0.36), theme.ink}};
    const auto earlier = std::ranges::count_if(table.stack, [&](std::size_t other) {
        return other < column && attempt.decidingColumn != other &&
               !attempt.columns[other].isEqualEverywhere;
    });
    return shades[static_cast<std::size_t>(earlier) % shades.size()];
}

struct LegendEntry {
    QString text;
    std::optional<QColor> swatch;
    bool isStrong = false;

    QFont font() const { return textFont(14, isStrong ? QFont::Bold : QFont::Normal); }
    double width() const { return textWidth(text, font()) + (swatch ? 18 : 0) + 22; }
};

std::vector<LegendEntry> scoreLegend(const Theme& theme, const NodeTable& table,
                                     const Attempt& attempt)
{
    std::vector<LegendEntry> entries;
    QStringList equal;
    for (const std::size_t column : table.stack) {
        const QString title = qt(attempt.columns[column].title);
        const bool decides = attempt.decidingColumn == column;
        if (attempt.columns[column].isEqualEverywhere) {
            equal.append(title);
        } else {
            entries.push_back({decides ? title + " decides" : title,
                               shadeOf(theme, table, attempt, column).fill, decides});
        }
    }
    if (!equal.isEmpty()) {
        entries.insert(entries.begin(), {"Same on all nodes: " + equal.join(", "), theme.line});
    }
    if (attempt.decision.tieBroken) {
        entries.push_back({"A tie, broken at random", std::nullopt, true});
    }
    return entries;
}

void paintScoreStack(const Canvas& canvas, const NodeTable& table, const Attempt& attempt,
                     const NodeRow& row)
{
    const Theme& theme = canvas.theme;
    const NodeVerdict& verdict = attempt.verdicts[row.node];
    for (const ScoreSegment& segment : row.segments) {
        const ScoreShade shade = shadeOf(theme, table, attempt, segment.column);
        const ScoreColumn& column = attempt.columns[segment.column];
        const bool decides = attempt.decidingColumn == segment.column;
        fillRounded(canvas, segment.rect, 5, shade.fill);
        drawFitted(canvas, segment.rect, QString::number(verdict.parts[segment.column].points),
                   {textFont(column.isEqualEverywhere ? 13 : 15,
                             column.isEqualEverywhere ? QFont::Medium : QFont::Bold),
                    shade.text, Qt::AlignHCenter},
                   10);
        const QFont font = textFont(12, decides ? QFont::Bold : QFont::Normal);
        if (!segment.caption.isEmpty() &&
            textWidth(qt(column.title), font) <= segment.caption.width()) {
            drawText(canvas, segment.caption, qt(column.title),
                     {font, decides ? theme.ink : theme.dim, Qt::AlignHCenter});
        }
    }
    drawFitted(canvas, row.total, QString::number(verdict.total),
               {textFont(22, QFont::Bold), table.winner() == row.node ? theme.accent : theme.ink},
               14);
}

void paintScoreLegend(const Canvas& canvas, const NodeTable& table, const Attempt& attempt,
                      QRectF box)
{
    // Draw from the right, so that the least important entry is the one cut short.
    const std::vector<LegendEntry> entries = scoreLegend(canvas.theme, table, attempt);
    for (auto entry = entries.rbegin(); entry != entries.rend() && box.width() > 60; ++entry) {
        QRectF rest = cutRight(box, entry->width());
        if (entry->swatch) {
            fillRounded(canvas, centred(cutLeft(rest, 12), 12, 12), 3, *entry->swatch);
            cutLeft(rest, 6);
        }
        drawText(canvas, rest, entry->text,
                 {entry->font(), entry->isStrong ? canvas.theme.ink : canvas.theme.dim});
    }
}

/// Elides a long name on the left, because the nodes of a pool differ at the end.
void paintNodeName(const Canvas& canvas, const QRectF& box, const NodeState& node, TextStyle style,
                   int smallest)
{
    QFont least = style.font;
    least.setPixelSize(smallest);
    const QString name = elidedLeft(qt(node.name()), least, box.width() - 1);
    drawFitted(canvas, box, name, std::move(style), smallest);
}

void paintPartHeadings(const Canvas& canvas, const SchedulerPicture& picture)
{
    const Theme& theme = canvas.theme;
    const SchedulerLayout& layout = picture.layout;
    const TextStyle plain{textFont(18, QFont::Bold), theme.dim};
    const Time shown = picture.table.frame.now;
    const bool isPast = picture.table.attempt && shown < picture.scene.now->position.time;
    const QString at = " at " + qt(clockText(shown));
    drawFitted(canvas, layout.nodesTitle,
               isPast ? firstThatFits({"Nodes as they were" + at, "Nodes" + at}, plain.font,
                                      layout.nodesTitle.width() - 12)
                      : "Nodes",
               plain, 14);
    if (!picture.table.attempt) {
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
    const double detailHeight = verdict.filterFailure ? titleHeight - 3 : 0;
    QRectF rest = centred(box, box.width(), titleHeight + detailHeight);
    QRectF title = cutTop(rest, titleHeight);
    const QColor colour = verdict.filterFailure ? theme.harm : theme.good;
    drawIcon(canvas, centred(cutLeft(title, 16), 16, 16),
             verdict.filterFailure ? Icon::Cross : Icon::Tick, colour);
    cutLeft(title, 7);
    drawFitted(canvas, title,
               verdict.filterFailure ? qt(filterFailureTitle(*verdict.filterFailure)) : "Fits",
               {textFont(isTall ? 18 : 16, QFont::Bold), colour}, 13);
    if (verdict.filterFailure) {
        cutLeft(rest, 23);
        drawFitted(canvas, rest, qt(filterFailureText(frame, *verdict.filterFailure)),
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
    const Frame& frame = picture.table.frame;
    PodLook look = lookOf(frame, *picture.table.pod(), frame.now);
    look.style.fill = PodFill::Starting;
    look.status = {"Bound"};
    const QPointF offset =
        (picture.layout.podGlyph.center() - slot.center()) * (1 - picture.bindProgress());
    drawPod(canvas, slot.translated(offset), look);
}

void paintNodePods(const Canvas& canvas, const SchedulerPicture& picture, const NodeRow& row)
{
    const Frame& frame = picture.table.frame;
    for (const PodBox& podBox : row.pods) {
        drawPod(canvas, podBox.rect, lookOf(frame, frame.pods[podBox.pod], frame.now));
        if (picture.scene.selection == Selection{picture.scene.track, podBox.pod}) {
            drawRing(canvas, podBox.rect, podRadius(podBox.rect), Ring::Selection);
        }
    }
    const std::size_t pods = frame.nodes[row.node].pods.size();
    const TextStyle style{textFont(14), canvas.theme.dim};
    if (pods == 0) {
        const QRectF& column = picture.layout.headings.front();
        drawText(canvas, {column.left(), row.panel.top(), column.width(), row.panel.height()},
                 "none", style);
    } else if (pods > row.pods.size()) {
        drawText(canvas, row.morePods, QString("+%1 more").arg(pods - row.pods.size()), style);
    }
}

void paintNodeRow(const Canvas& canvas, const SchedulerPicture& picture, const NodeRow& row)
{
    const Theme& theme = canvas.theme;
    const NodeTable& table = picture.table;
    drawPanel(canvas, row.panel);
    if (picture.scene.selection == Selection{picture.scene.track, row.node}) {
        drawRing(canvas, row.panel, 10, Ring::Selection);
    }
    const bool isNameAbove = row.name.height() < row.panel.height();
    paintNodeName(canvas, row.name, table.frame.nodes[row.node],
                  {textFont(isNameAbove ? 18 : 16, QFont::Bold), theme.ink}, 13);
    for (const ResourceGauge& gauge : row.gauges) {
        paintResourceGauge(canvas, picture, row.node, gauge);
    }
    if (!table.attempt) {
        paintNodePods(canvas, picture, row);
        return;
    }
    const NodeVerdict& verdict = table.attempt->verdicts[row.node];
    paintVerdict(canvas, table.frame, verdict, row.verdict);
    if (picture.scoreOpacity() == 0 || !verdict.passed()) {
        return;
    }
    const ScopedOpacity arriving(canvas, picture.scoreOpacity());
    if (verdict.parts.empty()) {
        drawFitted(canvas, row.score, "Not scored: no other node fits", {textFont(15), theme.dim},
                   12);
    } else {
        paintScoreStack(canvas, table, *table.attempt, row);
    }
    if (table.winner() == row.node) {
        strokeRounded(canvas, row.panel, 10, QPen(theme.accent, 2));
        if (picture.bindProgress() < 1) {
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
    const NodeTable& table = picture.table;
    const QRectF& box = picture.layout.footer;
    const TextStyle note{textFont(14), canvas.theme.dim};
    if (table.attempt && !table.winner()) {
        paintNoFit(canvas, table.attempt->decision.failure, box);
    } else if (table.attempt && picture.part != SchedulingPart::Filter) {
        paintScoreLegend(canvas, table, *table.attempt, box);
    } else {
        drawText(canvas, inset(box, 18, 0),
                 table.frame.track().nodesAreGenerated
                     ? "The scenario lists no nodes, so these were generated."
                     : "A bar is what the Pods on a node request, not what they use.",
                 note);
    }
}

void paintPodRequests(const Canvas& canvas, const NodeTable& table, QRectF rest)
{
    const Theme& theme = canvas.theme;
    const bool requestsNothing = table.resources == std::vector{std::string(podsResource)};
    drawText(canvas, cutTop(rest, podFactHeight), requestsNothing ? "requests nothing" : "requests",
             {monoFont(14), theme.dim});
    for (const std::string& resource : table.resources) {
        if (resource != podsResource && rest.height() >= podFactHeight - 0.01) {
            QRectF line = cutTop(rest, podFactHeight);
            const TextStyle style{monoFont(14), theme.ink};
            drawFitted(canvas, cutLeft(line, line.width() * 0.45), gaugeLabel(resource), style, 11);
            drawFitted(canvas, line, qt(quantityText(resource, table.requestFor(resource))), style,
                       11);
        }
    }
}

void paintWaitingPod(const Canvas& canvas, const SchedulerPicture& picture, const Pod& pod)
{
    const SchedulerLayout& layout = picture.layout;
    const Frame& frame = picture.table.frame;
    QRectF title = layout.podTitle;
    cutLeft(title, drawTitle(canvas, title, picture.isBound() ? "Placed" : "Waiting") + 8);
    drawText(canvas, title, "at " + qt(clockText(frame.now)),
             {monoFont(14), canvas.theme.dim, Qt::AlignRight});

    PodLook look = lookOf(frame, pod, frame.now);
    look.status = {"Pending"};
    if (const auto node = picture.table.winner(); node && picture.isBound()) {
        look.style.fill = PodFill::Starting;
        look.status = {"On " + qt(frame.nodes[*node].name()), "Bound"};
    }
    drawPod(canvas, layout.podGlyph, look);
    const bool isSelected = picture.scene.selection == Selection{picture.scene.track, pod.id};
    drawRing(canvas, layout.podGlyph, podRadius(layout.podGlyph),
             isSelected ? Ring::Selection : Ring::StepHighlight);
    paintPodRequests(canvas, picture.table, layout.podFacts);
}

void paintAttemptRow(const Canvas& canvas, const SchedulerPicture& picture, const AttemptRow& row)
{
    const Theme& theme = canvas.theme;
    const Frame& names = picture.scene.story->track(picture.scene.track).trace.lastFrame();
    const LoggedAttempt& attempt = picture.log[row.index];
    const Pod& pod = names.pods[attempt.pod];
    const bool isShown = picture.shown == row.index;
    const bool isMade = row.index < picture.made;
    if (isShown) {
        fillRounded(canvas, row.rect, 7, theme.tint(theme.accent, 0.08));
        strokeRounded(canvas, row.rect, 7, QPen(theme.accent, 1.5));
    } else if (picture.scene.selection == Selection{picture.scene.track, pod.id}) {
        fillRounded(canvas, row.rect, 7, theme.soft);
    }

    QRectF rest = inset(row.rect, 8, 0);
    const QColor ink = isMade ? theme.ink : theme.dim;
    drawFitted(canvas, cutLeft(rest, rest.width() > 170 ? 44 : 0), qt(clockText(attempt.at)),
               {monoFont(13), theme.dim}, 10);
    cutLeft(rest, 4);
    const QString version = pod.owner ? qt(versionOf(names, pod)) : "Pod";
    drawFitted(canvas, cutLeft(rest, 30).adjusted(0, 0, -4, 0), version,
               {textFont(13, QFont::Bold), theme.hue(hueOf(names, pod))}, 10);
    drawText(canvas, cutLeft(rest, 48), qt(pod.shortName()), {monoFont(13), ink});
    if (!attempt.node) {
        drawFitted(canvas, rest, "no fit",
                   {textFont(13, QFont::DemiBold), theme.harm, Qt::AlignRight}, 11);
    } else if (!isShown || picture.isBound()) {
        paintNodeName(canvas, rest, names.nodes[*attempt.node],
                      {textFont(13, QFont::Medium), ink, Qt::AlignRight}, 12);
    }
}

} // namespace

void paintNodesCard(const Canvas& canvas, const SchedulerPicture& picture)
{
    const SchedulerLayout& layout = picture.layout;
    drawCard(canvas, layout.nodesCard);
    layout.trackSwitch.draw(canvas);
    if (picture.table.frame.nodes.empty()) {
        drawNotice(canvas, layout.nodesCard, "No nodes",
                   "This cluster has no node, so every Pod stays Pending.");
        return;
    }
    paintPartHeadings(canvas, picture);
    for (std::size_t index = 0; index < layout.groupChips.size(); ++index) {
        const VerdictGroup& group = picture.table.groups[index];
        drawPill(canvas, layout.groupChips[index], groupLabel(group), group.tone);
    }
    for (const NodeRow& row : layout.rows) {
        paintNodeRow(canvas, picture, row);
    }
    if (picture.table.frame.nodes.size() == 1 && layout.belowRows.height() >= 90) {
        drawNotice(canvas, layout.belowRows, "There is only one node",
                   "The scheduler still checks that each Pod fits, but it scores nodes only when "
                   "two or more pass. Add nodes to the scenario to see scores.");
    }
    paintNodesFooter(canvas, picture);
    for (const NodeRow& row : layout.rows) {
        if (picture.table.winner() == row.node && picture.bindProgress() > 0) {
            paintBoundPod(canvas, picture, row.slot);
        }
    }
}

void paintPodCard(const Canvas& canvas, const SchedulerPicture& picture)
{
    const SchedulerLayout& layout = picture.layout;
    const TextStyle note{textFont(15), canvas.theme.dim};
    drawCard(canvas, layout.podCard);
    if (const Pod* pod = picture.table.pod()) {
        paintWaitingPod(canvas, picture, *pod);
    } else {
        const bool mayCome = picture.log.size() > 0 || picture.scene.hideFuture;
        drawTitle(canvas, layout.podTitle, mayCome ? "No attempt yet" : "No new Pods");
        drawWrapped(canvas, layout.podFacts.adjusted(0, 6, 0, 0),
                    mayCome ? "The scheduler acts when a Pod is created without a node. Step "
                              "forward to see it filter, score and bind."
                            : "The scheduler acts when a Pod is created without a node, and this "
                              "track never creates one.",
                    note);
    }
    if (!layout.attempts.empty()) {
        drawText(canvas, layout.listTitle, picture.made > 0 ? "Attempts" : "Attempts to come",
                 {textFont(15, QFont::DemiBold), canvas.theme.dim});
    }
    for (const AttemptRow& row : layout.attempts) {
        paintAttemptRow(canvas, picture, row);
    }
}

} // namespace rollscope::views
