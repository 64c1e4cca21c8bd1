#include "views/scheduler/scheduler_picture.h"

#include "model/explanation/wording/scheduling_words.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/scheduler/default_plugins.h"
#include "model/simulation/analysis/resource_use.h"
#include "views/common/boxes.h"
#include "views/common/emphasis.h"
#include "views/common/pod_glyph.h"

#include <algorithm>
#include <map>

namespace rollscope::views {

namespace {

/// The amount requested on a node, keyed by (is leaving, hue), so that terminating Pods and the
/// attempt's victims are drawn last, next to the free space.
std::map<std::pair<bool, int>, Amount> requestsOn(const NodeTable& table, const NodeState& node,
                                                  std::string_view resource)
{
    std::map<std::pair<bool, int>, Amount> held;
    for (const PodId id : node.pods) {
        const Pod& pod = table.frame.pods[id];
        const bool isVictim =
            table.preemption() && std::ranges::count(table.preemption()->victims, id) > 0;
        held[{!pod.isActive() || isVictim, hueOf(table.frame, pod)}] +=
            requestOf(*pod.podTemplate, resource);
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
                        const ResourceGauge& gauge, double opacity)
{
    const Theme& theme = canvas.theme;
    const Frame& frame = picture.table.frame;
    const NodeState& node = frame.nodes[nodeId];
    const Amount added = picture.table.requestOn(nodeId, gauge.resource);
    const Amount allocatable = node.object->allocatable.of(gauge.resource);
    const bool overflows = added > 0 && added > node.free(gauge.resource);

    drawText(canvas, gauge.label, gaugeLabel(gauge.resource), {textFont(16), theme.dim});
    drawIfFits(
        canvas, gauge.sum, {gauge.sumText},
        {textFont(16), overflows && !picture.isPast ? theme.harm : theme.dim, Qt::AlignRight});
    const ScopedOpacity faded(canvas, opacity);

    const auto widthOf = [&](Amount amount) {
        return gauge.bar.width() * static_cast<double>(amount) /
               static_cast<double>(std::max<Amount>(allocatable, 1));
    };
    QRectF rest = gauge.reach;
    if (allocatable > 0) {
        fillRounded(canvas, gauge.bar, 4, theme.line);
    }
    for (const auto& [holder, amount] : requestsOn(picture.table, node, gauge.resource)) {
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

/// Each plugin has its own colour. They are muted, because strong hues mean templates.
QColor pluginColour(const Theme& theme, const ScoreColumn& column)
{
    constexpr std::array<QRgb, defaultScores.size()> colours{0xB4BCC8, 0x9C86D6, 0x5C84A8,
                                                             0xC9799F, 0xD99A2B, 0x7FA35B};
    const auto* plugin = std::ranges::find(defaultScores, column.name, &ScoreEntry::name);
    return theme.tint(QColor(colours.at(static_cast<std::size_t>(plugin - defaultScores.begin()))),
                      theme.isDark ? 0.42 : 0.58);
}

struct LegendEntry {
    QString text;
    std::optional<QColor> swatch;
    bool isStrong = false;

    QFont font() const { return textFont(16, isStrong ? QFont::Bold : QFont::Normal); }
    double width() const { return textWidth(text, font()) + (swatch ? 20 : 0) + 18; }
};

std::vector<LegendEntry> scoreLegend(const Theme& theme, const NodeTable& table,
                                     const Attempt& attempt)
{
    std::vector<LegendEntry> entries;
    for (const std::size_t column : table.stack) {
        const QString title = qt(attempt.columns[column].title);
        const bool decides = attempt.decidingColumn == column;
        entries.push_back({decides ? title + " decides" : title,
                           pluginColour(theme, attempt.columns[column]), decides});
    }
    if (attempt.decision.tieBroken) {
        entries.push_back({"A tie, broken at random", std::nullopt, true});
    }
    return entries;
}

/// `strength` fades only the bars, so that the numbers on them keep their contrast.
void paintScoreStack(const Canvas& canvas, const Attempt& attempt, const NodeRow& row,
                     const QColor& total, double strength)
{
    const NodeVerdict& verdict = attempt.verdicts[row.node];
    for (const ScoreSegment& segment : row.segments) {
        {
            const ScopedOpacity faded(canvas, strength);
            fillRounded(canvas, inset(segment.rect, 0.5, 0), 4,
                        pluginColour(canvas.theme, attempt.columns[segment.column]));
            if (attempt.decidingColumn == segment.column) {
                strokeRounded(canvas, inset(segment.rect, -1, -2), 5, QPen(canvas.theme.ink, 2));
            }
        }
        drawIfFits(canvas, segment.rect, {QString::number(verdict.parts[segment.column].points)},
                   {textFont(16, QFont::DemiBold), canvas.theme.ink, Qt::AlignHCenter});
    }
    drawFitted(canvas, row.total, QString::number(verdict.total),
               {textFont(22, QFont::Bold), total});
}

void paintScoreLegend(const Canvas& canvas, const NodeTable& table, const Attempt& attempt,
                      QRectF box)
{
    // Draw from the right, so that the least important entry is the one left out.
    const std::vector<LegendEntry> entries = scoreLegend(canvas.theme, table, attempt);
    for (auto entry = entries.rbegin(); entry != entries.rend() && box.width() >= entry->width();
         ++entry) {
        QRectF rest = cutRight(box, entry->width());
        if (entry->swatch) {
            const QRectF swatch = centred(cutLeft(rest, 14), 14, 14);
            fillRounded(canvas, swatch, 3, *entry->swatch);
            if (entry->isStrong) {
                strokeRounded(canvas, inset(swatch, -1), 4, QPen(canvas.theme.ink, 2));
            }
            cutLeft(rest, 6);
        }
        drawText(canvas, rest, entry->text,
                 {entry->font(), entry->isStrong ? canvas.theme.ink : canvas.theme.dim});
    }
}

/// Elides a long name on the left, because the nodes of a pool differ at the end.
void paintNodeName(const Canvas& canvas, const QRectF& box, const NodeState& node,
                   const TextStyle& style)
{
    drawText(canvas, box, elidedLeft(qt(node.name()), style.font, box.width()), style);
}

void paintPartHeadings(const Canvas& canvas, const SchedulerPicture& picture)
{
    const Theme& theme = canvas.theme;
    const SchedulerLayout& layout = picture.layout;
    const QFont font = textFont(18, QFont::Bold);
    QStringList wordings{"Nodes"};
    if (picture.isPast) {
        const QString at = qt(clockText(picture.table.frame.now));
        wordings = {"Earlier decision, at " + at, "Earlier: " + at};
    } else if (picture.scene.nearestDisplay() && picture.scene.story->trackCount() > 1) {
        wordings.prepend("Nodes: " +
                         qt(picture.scene.story->track(picture.scene.track).trace.track().name));
    }
    drawText(canvas, layout.nodesTitle,
             firstThatFits(wordings, font, layout.nodesTitle.width() - 12),
             {font, picture.isPast ? theme.ink : theme.dim});
    const bool preempts = picture.table.preemption() != nullptr;
    const QStringList titles = preempts ? QStringList{"1  Filter", "2  Preempt"}
                                        : QStringList{"1  Filter", "2  Score", "3  Bind"};
    for (int index = 0; picture.table.attempt && index < titles.size(); ++index) {
        const QRectF& box = layout.headings[index];
        const bool isCurrent =
            !picture.isPast && (preempts ? 1 : static_cast<int>(picture.phase())) == index;
        const double width =
            drawText(canvas, box, titles[index], {font, isCurrent ? theme.accent : theme.dim});
        if (isCurrent) {
            drawLine(canvas, {box.left(), box.bottom(), box.left() + width, box.bottom()},
                     theme.accent, 3);
        }
    }
}

bool isLostNow(const SchedulerPicture& picture, NodeId node)
{
    return picture.now.nodes.contains(node) && picture.now.isDown(node);
}

/// An earlier verdict is grey, unless its Pod still waits.
bool isVerdictStale(const SchedulerPicture& picture)
{
    const PodId pod = picture.table.attempt->pod;
    return picture.isPast && (picture.now.pods[pod].node || !picture.now.pods[pod].isActive());
}

void paintVerdictLines(const Canvas& canvas, const QRectF& box, Icon icon, const QStringList& title,
                       const QString& detail, const QColor& colour)
{
    const bool isTall = box.height() >= 70;
    const double pitch = isTall ? 27 : 21;
    QRectF rest = centred(box, box.width(), detail.isEmpty() ? pitch : 2 * pitch);
    QRectF line = cutTop(rest, pitch);
    drawIcon(canvas, centred(cutLeft(line, 16), 16, 16), icon, colour);
    cutLeft(line, 6);
    const QFont font = textFont(isTall ? 18 : 16, QFont::Bold);
    drawText(canvas, line, firstThatFits(title, font, line.width()), {font, colour});
    rest.adjust(22, 0, 0, 0);
    if (textWidth(detail, textFont(16)) > rest.width() && box.height() >= 100) {
        rest.setBottom(box.bottom());
        drawWrapped(canvas, rest, detail, {textFont(16), canvas.theme.dim});
    } else {
        drawText(canvas, rest, detail, {textFont(16), canvas.theme.dim});
    }
}

void paintVerdict(const Canvas& canvas, const SchedulerPicture& picture, const NodeRow& row)
{
    const Theme& theme = canvas.theme;
    const NodeVerdict* verdict = picture.table.verdictOn(row.node);
    if (isLostNow(picture, row.node) && (!verdict || picture.isPast || !verdict->filterFailure)) {
        QString detail;
        if (verdict && verdict->passed()) {
            detail = picture.isPast ? "It passed the filters then"
                                    : "It passes, because Kubernetes has not noticed yet";
        }
        paintVerdictLines(canvas, row.verdict | row.score, Icon::Cross, {"Node lost"}, detail,
                          theme.harm);
    } else if (!verdict) {
        const auto pods = static_cast<int>(picture.table.frame.nodes[row.node].pods.size());
        drawText(canvas, row.verdict, qt(sentenceCase(counted(pods, "Pod"))),
                 {textFont(16), theme.dim});
    } else if (!verdict->examined) {
        drawText(canvas, row.verdict,
                 picture.table.pod()->nominatedNode &&
                         picture.table.pod()->nominatedNode == picture.table.winner()
                     ? "Not tried: its nominated node has room"
                     : "Not tried: enough nodes had passed",
                 {textFont(16), theme.dim});
    } else if (const std::optional<FilterFailure>& failure = verdict->filterFailure) {
        paintVerdictLines(
            canvas, row.verdict, Icon::Cross,
            {verdict->isReserved ? "Kept for a nominated Pod" : qt(filterFailureTitle(*failure))},
            qt(filterFailureText(picture.table.frame, *failure)),
            isVerdictStale(picture) ? theme.dim : theme.harm);
    } else {
        paintVerdictLines(canvas, row.verdict, Icon::Tick,
                          picture.isPast ? QStringList{"Passed", "Fit"} : QStringList{"Fits"}, {},
                          picture.isPast ? theme.dim : theme.good);
    }
}

/// Paints which Pods would have to leave a node, and rings the node that is chosen.
void paintPreemption(const Canvas& canvas, const SchedulerPicture& picture, const NodeRow& row)
{
    const Theme& theme = canvas.theme;
    const PreemptionCandidate* candidate = picture.table.candidateOn(row.node);
    if (!candidate) {
        paintVerdictLines(canvas, row.preemption, Icon::Cross, {"Not a candidate"}, {}, theme.dim);
        return;
    }
    const bool isChosen = candidate == picture.table.preemption();
    const bool isLit = isChosen && !picture.isPast;
    paintVerdictLines(canvas, row.preemption, Icon::Tick, {isChosen ? "Nominated" : "Possible"},
                      qt(victimsText(picture.table.frame, *candidate)),
                      isLit ? theme.accent : theme.dim);
    if (isLit) {
        strokeRounded(canvas, row.panel, 10, QPen(theme.accent, 2));
    }
}

/// Draws the bound Pod in its node's slot, or moving there from the Pod card.
void paintBoundPod(const Canvas& canvas, const SchedulerPicture& picture, const QRectF& slot)
{
    const ScopedOpacity faded(canvas, picture.opacity);
    if (picture.isPast) {
        drawText(canvas, slot, "Chosen", {textFont(16, QFont::DemiBold), canvas.theme.dim});
        return;
    }
    const Frame& frame = picture.table.frame;
    PodLook look = lookOf(frame, *picture.table.pod(), frame.now);
    look.style = {look.style.hue, PodFill::Starting};
    look.status = {"Bound"};
    const QPointF offset =
        (picture.layout.podGlyph.center() - slot.center()) * (1 - picture.bindProgress());
    drawPod(canvas, slot.translated(offset), look);
}

void paintNodeRow(const Canvas& canvas, const SchedulerPicture& picture, const NodeRow& row,
                  double dimming)
{
    const Theme& theme = canvas.theme;
    const NodeTable& table = picture.table;
    const bool isLost = isLostNow(picture, row.node);
    fillRounded(canvas, row.panel, 10,
                isLost ? theme.tint(theme.harm, 0.08) : theme.tint(theme.soft, 1 - 0.55 * dimming));
    if (picture.scene.selection == Selection{picture.scene.track, row.node}) {
        drawRing(canvas, row.panel, 10, Ring::Selection);
    }
    const bool isNameAbove = row.name.height() < row.panel.height();
    const QColor ink = picture.isPast || dimming > 0.5 ? theme.dim : theme.ink;
    paintNodeName(canvas, row.name, table.frame.nodes[row.node],
                  {textFont(isNameAbove ? 18 : 16, QFont::Bold), isLost ? theme.harm : ink});
    const double strength = std::lerp(1.0, dimmedOpacity, picture.isPast || isLost ? 1 : dimming);
    for (const ResourceGauge& gauge : row.gauges) {
        paintResourceGauge(canvas, picture, row.node, gauge, strength);
    }
    const ScopedOpacity changing(canvas, picture.opacity);
    paintVerdict(canvas, picture, row);
    if (table.preemption()) {
        paintPreemption(canvas, picture, row);
    }
    const NodeVerdict* verdict = table.verdictOn(row.node);
    if (!verdict || !verdict->passed() || isLost) {
        return;
    }
    const ScopedOpacity arriving(canvas, picture.scoreOpacity());
    if (picture.scoreOpacity() == 0) {
        return;
    }
    const bool wins = table.winner() == row.node && !picture.isPast;
    if (verdict->parts.empty()) {
        drawIfFits(canvas, row.score, {"Not scored: no other node fits", "Not scored"},
                   {textFont(16), theme.dim});
    } else {
        paintScoreStack(canvas, *table.attempt, row, wins ? theme.accent : ink, strength);
    }
    if (wins) {
        strokeRounded(canvas, row.panel, 10, QPen(theme.accent, 2));
    }
    if (wins && picture.bindProgress() < 1) {
        strokeRounded(canvas, row.slot, 9, QPen(theme.dim, 1.2, Qt::DashLine));
    }
}

void paintNoFit(const Canvas& canvas, const QString& text, const QRectF& box, const QColor& colour)
{
    fillRounded(canvas, box, 10, canvas.theme.tint(colour, 0.08));
    QRectF rest = inset(box, 0, 7);
    cutLeft(rest, 18);
    drawIcon(canvas, centred(cutLeft(rest, 18), 18, 18), Icon::Warning, colour);
    cutLeft(rest, 12);
    cutRight(rest, 12);
    drawWrapped(canvas, rest, text, {noFitFont(), colour});
}

void paintNodesFooter(const Canvas& canvas, const SchedulerPicture& picture)
{
    const NodeTable& table = picture.table;
    const QRectF& box = picture.layout.footer;
    const TextStyle note{textFont(16), canvas.theme.dim};
    if (table.attempt && !table.winner()) {
        paintNoFit(canvas, table.noFitText(), box,
                   isVerdictStale(picture) ? canvas.theme.dim : canvas.theme.harm);
    } else if (table.attempt && picture.phase() != SchedulingPhase::Filter) {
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
    if (const Priority& priority = table.pod()->podTemplate->priority; priority != Priority{}) {
        drawText(canvas, cutTop(rest, podFactHeight), "priority", {textFont(16), theme.dim});
        const QString value = QString::number(priority.value);
        drawIfFits(canvas, cutTop(rest, podFactHeight),
                   {(value + "  " + qt(priority.className)).trimmed(), value},
                   {textFont(16), theme.ink});
    }
    const bool requestsNothing = table.resources == std::vector{std::string(podsResource)};
    drawText(canvas, cutTop(rest, podFactHeight), requestsNothing ? "requests nothing" : "requests",
             {textFont(16), theme.dim});
    for (const std::string& resource : table.resources) {
        if (resource != podsResource && rest.height() >= podFactHeight - 0.01) {
            QRectF line = cutTop(rest, podFactHeight);
            const TextStyle style{textFont(16), theme.ink};
            drawFitted(canvas, cutLeft(line, line.width() * 0.45), gaugeLabel(resource), style);
            drawFitted(canvas, line, qt(quantityText(resource, table.requestFor(resource))), style);
        }
    }
}

void paintWaitingPod(const Canvas& canvas, const SchedulerPicture& picture, const Pod& pod)
{
    const SchedulerLayout& layout = picture.layout;
    const Frame& frame = picture.table.frame;
    drawTitle(canvas, layout.podTitle,
              picture.isPast ? "The Pod now" : (picture.isBound() ? "Placed" : "Waiting"));

    PodLook look = lookOf(frame, pod, frame.now);
    look.status = {"Pending"};
    if (picture.isPast) {
        look = lookOf(picture.now, picture.now.pods[pod.id], picture.now.now);
        if (picture.now.pods[pod.id].gone) {
            look = {{look.style.hue, PodFill::Unbound}, look.version, look.name, {"Gone"}};
        }
    } else if (const auto node = picture.table.winner(); node && picture.isBound()) {
        look.style = {look.style.hue, PodFill::Starting};
        look.status = {"On " + qt(frame.nodes[*node].name()), "Bound"};
    }
    const ScopedOpacity changing(canvas, picture.opacity);
    drawPod(canvas, layout.podGlyph, look);
    if (picture.scene.selection == Selection{picture.scene.track, pod.id}) {
        drawRing(canvas, layout.podGlyph, podRadius(layout.podGlyph), Ring::Selection);
    }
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
    drawIfFits(canvas, cutLeft(rest, rest.width() > 200 ? 52 : 0), {qt(clockText(attempt.at))},
               {textFont(16), theme.dim});
    const QFont nameFont = monoFont(16, QFont::Medium);
    QStringList wordings{qt(pod.shortName())};
    if (pod.slot.ordinal) {
        wordings << QString("…-%1").arg(*pod.slot.ordinal);
    }
    const QRectF name = cutLeft(rest, pod.slot.ordinal ? 70 : 56);
    drawText(canvas, name, firstThatFits(wordings, nameFont, name.width()),
             {nameFont, isMade ? theme.hue(hueOf(names, pod)) : ink});
    if (!attempt.node) {
        drawText(canvas, rest, attempt.preempts ? "preempts" : "no fit",
                 {textFont(16, QFont::DemiBold), theme.harm, Qt::AlignRight});
    } else if (!isShown || picture.isBound()) {
        paintNodeName(canvas, rest, names.nodes[*attempt.node],
                      {textFont(16, QFont::Medium), ink, Qt::AlignRight});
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
    if (picture.table.frame.track().isRecorded) {
        drawNotice(canvas, layout.nodesCard, "Filters and scores are unknown",
                   "A log says where each Pod went, but not why. Compare with Model to see how the "
                   "scheduler would choose.");
        return;
    }

    paintPartHeadings(canvas, picture);
    for (std::size_t index = 0; index < layout.groupChips.size(); ++index) {
        const VerdictGroup& group = picture.table.groups[index];
        drawPill(canvas, layout.groupChips[index], groupLabel(group),
                 picture.isPast ? Tone::Plain : group.tone);
    }
    const PodEmphasis marks(picture.scene, picture.scene.track);
    for (const NodeRow& row : layout.rows) {
        paintNodeRow(canvas, picture, row, marks.dimming(row.node));
    }
    drawLabelColumn(canvas, schedulerLabels(picture.scene, true), layout.nodeLabels,
                    [&](const PictureObject& object) {
                        const auto row =
                            std::ranges::find_if(layout.rows, [&](const NodeRow& each) {
                                return object == PictureObject{object.track, each.node};
                            });
                        return row == layout.rows.end() ? QRectF() : row->panel;
                    });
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
    const TextStyle note{textFont(16), canvas.theme.dim};
    drawCard(canvas, layout.podCard);
    if (const Pod* pod = picture.table.pod()) {
        paintWaitingPod(canvas, picture, *pod);
    } else if (picture.table.frame.track().isRecorded) {
        drawTitle(canvas, layout.podTitle, "Recorded");
        drawWrapped(canvas, layout.podFacts.adjusted(0, 6, 0, 0),
                    "The Cluster view shows the node that each Pod was given.", note);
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
    drawLabelColumn(canvas, schedulerLabels(picture.scene, false), layout.podLabels,
                    [](const PictureObject&) { return QRectF(); });
    if (!layout.attempts.empty()) {
        drawText(canvas, layout.listTitle, picture.made > 0 ? "Attempts" : "Attempts to come",
                 {textFont(16, QFont::DemiBold), canvas.theme.dim});
    }
    for (const AttemptRow& row : layout.attempts) {
        paintAttemptRow(canvas, picture, row);
    }
}

} // namespace rollscope::views
