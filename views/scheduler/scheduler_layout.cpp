#include "views/scheduler/scheduler_layout.h"

#include "views/common/boxes.h"
#include "views/common/emphasis.h"
#include "views/common/pod_glyph.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {

namespace {

constexpr double nodeRowGap = 8;
constexpr double nodeRowPadding = 14;
constexpr double tallGaugeHeight = 38; ///< at least
constexpr double lowGaugeHeight = 20;
constexpr double tallNameHeight = 28;
constexpr double scoreTotalWidth = 58;
constexpr double overflowShare = 0.12; ///< of a gauge, kept for a request that does not fit

/// The widths that all rows share with the headings.
struct NodeColumns {
    double room = 0;
    double filter = 0;
    double score = 0;
    double bind = 0;
    // Within `room`, in a low row:
    double name = 0;
    double sum = 0;
};

NodeColumns nodeColumnsFor(const NodeTable& table, std::span<const NodeId> shown, double width,
                           bool isTall)
{
    NodeColumns columns;
    columns.bind = width < 880 ? 64 : 92;
    columns.room = !table.attempt
                       ? width * 0.7
                       : (isTall ? std::clamp(width * 0.3, std::min(266.0, width * 0.45), 400.0)
                                 : width * 0.42);
    columns.filter =
        table.preemption() ? (width - columns.room) * 0.52 : std::max(width * 0.1, 86.0);
    columns.score = std::max(width - columns.bind - columns.room - columns.filter, 0.0);
    for (const NodeId node : shown) {
        const double name =
            textWidth(qt(table.frame.nodes[node].name()), textFont(16, QFont::Bold));
        columns.name = std::max(columns.name, std::min(name + 1, columns.room * 0.3));
        for (std::size_t gauge = 0; gauge < table.resources.size(); ++gauge) {
            columns.sum =
                std::max(columns.sum, textWidth(table.usageText(node, gauge), textFont(16)) + 6);
        }
    }
    return columns;
}

void layOutPodCard(SchedulerLayout& layout, const NodeTable& table, std::size_t listed,
                   ScrollRegion& scroll)
{
    QRectF rest = inset(layout.podCard, 16, 12);
    layout.podTitle = inset(cutTop(rest, 34), 4, 0);
    if (table.attempt) {
        cutTop(rest, 8);
        layout.podGlyph = inset(cutTop(rest, 84), 4, 0);
        layout.podGlyph.setWidth(std::min(layout.podGlyph.width(), 160.0));
        cutTop(rest, 12);
    }
    // Reserve the same number of lines for most attempts, so that the list does not jump.
    const double lines = std::max(
        3.0, (table.pod() && table.pod()->podTemplate->priority != Priority{} ? 3.0 : 1.0) +
                 static_cast<double>(table.resources.size()));
    layout.podFacts = inset(cutTop(rest, lines * podFactHeight + (table.attempt ? 0 : 130)), 4, 0);
    cutTop(rest, 10);
    layout.podLabels = inset(rest, 4, 0);
    layout.listTitle = inset(cutTop(rest, 28), 4, 0);

    scroll.setItems(rest.adjusted(-4, 0, 0, 0), static_cast<int>(listed), 30);
    for (int index = scroll.first(); index < scroll.end(); ++index) {
        layout.attempts.push_back(
            {static_cast<std::size_t>(index), inset(scroll.itemRect(index), 0, 1)});
    }
}

/// The name above, and each gauge with its words over its bar.
void layOutTallGauges(NodeRow& row, const NodeTable& table, const QRectF& box)
{
    const auto gauges = static_cast<double>(table.resources.size());
    const double pitch =
        std::clamp((box.height() - tallNameHeight - 24) / gauges, tallGaugeHeight, 50.0);
    QRectF rest = centred(box, box.width(), tallNameHeight + pitch * gauges);
    cutRight(rest, 18);
    row.name = cutTop(rest, tallNameHeight - 3);
    for (const std::string& resource : table.resources) {
        QRectF strip = cutTop(rest, pitch);
        const QRectF reach = cutBottom(strip, std::round(pitch * 0.4));
        const QRectF bar = reach.adjusted(0, 0, -reach.width() * overflowShare, 0);
        QRectF words(bar.left(), strip.top() + 2, std::min(bar.width() + 24, reach.width()),
                     strip.height() - 2);
        const QRectF label = cutLeft(words, 64);
        row.gauges.push_back(
            {resource, table.usageText(row.node, row.gauges.size()), label, words, bar, reach});
    }
}

/// The name at the left, and each gauge on one line.
void layOutLowGauges(NodeRow& row, const NodeTable& table, QRectF box, const NodeColumns& columns)
{
    cutRight(box, 12);
    row.name = cutLeft(box, columns.name);
    cutLeft(box, 12);
    QRectF rest =
        centred(box, box.width(), lowGaugeHeight * static_cast<double>(table.resources.size()));
    for (const std::string& resource : table.resources) {
        QRectF strip = cutTop(rest, lowGaugeHeight);
        const QRectF label = cutLeft(strip, std::min(68.0, strip.width() * 0.4));
        const QRectF sum = cutRight(strip, strip.width() > columns.sum + 50 ? columns.sum : 0);
        const QRectF reach = inset(strip, 2, 3);
        const QRectF bar = reach.adjusted(0, 0, -reach.width() * overflowShare, 0);
        row.gauges.push_back(
            {resource, table.usageText(row.node, row.gauges.size()), label, sum, bar, reach});
    }
}

/// The best total fills the width, and every part of every node has the same scale.
void layOutStack(NodeRow& row, const NodeTable& table, const Attempt& attempt)
{
    const NodeVerdict& verdict = attempt.verdicts[row.node];
    if (verdict.parts.empty()) {
        return;
    }
    const int best = std::max(attempt.verdicts[table.byVerdict.front()].total, 1);
    const double perPoint = std::max(row.score.width() - scoreTotalWidth, 0.0) / best;
    QRectF rest = centred(row.score, row.score.width(), row.score.height() >= 84 ? 44 : 30);
    for (const std::size_t column : table.stack) {
        if (const int points = verdict.parts[column].points; points > 0) {
            row.segments.push_back({column, cutLeft(rest, points * perPoint)});
        }
    }
    cutLeft(rest, 6);
    row.total = cutLeft(rest, scoreTotalWidth - 6);
}

NodeRow layOutNodeRow(const NodeTable& table, NodeId node, const QRectF& panel,
                      const NodeColumns& columns, bool isTall)
{
    NodeRow row;
    row.node = node;
    row.panel = panel;
    QRectF rest = inset(panel, nodeRowPadding, 0);
    if (isTall) {
        layOutTallGauges(row, table, cutLeft(rest, columns.room));
    } else {
        layOutLowGauges(row, table, cutLeft(rest, columns.room), columns);
    }
    const NodeVerdict* verdict = table.verdictOn(node);
    if (!verdict) {
        row.verdict = rest;
        return row;
    }
    if (table.preemption()) {
        row.verdict = inset(cutLeft(rest, columns.filter), 0, 2).adjusted(0, 0, -12, 0);
        row.preemption = inset(rest, 0, 2);
        return row;
    }
    // A node that fails a filter has no score, so its reason can use the rest of the row.
    row.verdict = inset(cutLeft(rest, verdict->passed() ? columns.filter : rest.width()), 0, 2);
    row.score = cutLeft(rest, columns.score);
    if (table.winner() == node) {
        row.slot = centred(rest, rest.width(), std::min(56.0, rest.height() - 8));
    }
    return row;
}

std::vector<QRectF> layOutGroupChips(const NodeTable& table, QRectF& rest)
{
    std::vector<QRectF> chips;
    QRectF line;
    for (const VerdictGroup& group : table.groups) {
        const double width = pillWidth(groupLabel(group));
        if (chips.empty() || width > line.width()) {
            line = cutTop(rest, pillHeight);
            cutTop(rest, 8);
        }
        chips.push_back(cutLeft(line, width));
        cutLeft(line, 8);
    }
    return chips;
}

double footerHeightFor(const NodeTable& table, double width)
{
    // Always reserve one line, so that the rows keep their layout when a Pod fits on no node.
    const double line = lineHeight(noFitFont());
    return 14 +
           std::clamp(wrappedHeight(table.noFitText(), noFitFont(), width - 60), line, 4 * line);
}

void layOutNodesCard(SchedulerLayout& layout, const Scene& scene, const NodeTable& table,
                     ScrollRegion& scroll)
{
    QRectF rest = inset(layout.nodesCard, 16, 12);
    if (scene.story->trackCount() > 1 && !scene.nearestDisplay()) {
        layout.trackSwitch = TrackSwitch(scene, cutTop(rest, 38));
    }
    QRectF header = inset(cutTop(rest, 34), nodeRowPadding, 0);
    cutTop(rest, 8);
    layout.footer = cutBottom(rest, footerHeightFor(table, rest.width()));
    const std::vector<ShownLabel> labels = schedulerLabels(scene, true);
    layout.nodeLabels = cutRight(rest, labelColumnWidth(labels, 170));
    cutRight(rest, 14 * labelRoomShare(labels));
    header.setRight(rest.right() - nodeRowPadding);

    const auto gauges = static_cast<double>(table.resources.size());
    const double lowPitch = std::max(46.0, gauges * lowGaugeHeight + 10) + nodeRowGap;
    const double tallPitch = tallNameHeight + gauges * tallGaugeHeight + 10 + nodeRowGap;
    const int count = static_cast<int>(table.byVerdict.size());
    const bool isGrouped = count * lowPitch > rest.height();
    if (isGrouped) {
        layout.groupChips = layOutGroupChips(table, rest);
    }
    const double rows = isGrouped ? std::floor(rest.height() / lowPitch) : count;
    const double pitch = std::clamp(rest.height() / std::max(rows, 1.0), lowPitch, tallPitch + 130);
    const bool isTall = pitch >= tallPitch;

    scroll.setItems(rest, count, pitch);
    layout.belowRows = rest;
    cutTop(layout.belowRows, count * pitch);
    std::vector<NodeId> shown;
    for (int index = scroll.first(); index < scroll.end(); ++index) {
        shown.push_back(isGrouped ? table.byVerdict[index] : static_cast<NodeId>(index));
    }

    const NodeColumns columns = nodeColumnsFor(table, shown, header.width(), isTall);
    layout.nodesTitle = cutLeft(header, columns.room);
    const QRectF filterHeading = cutLeft(header, columns.filter);
    layout.headings = {filterHeading,
                       cutLeft(header, table.preemption() ? header.width() : columns.score),
                       header};

    for (int index = scroll.first(); const NodeId node : shown) {
        const QRectF panel = scroll.itemRect(index++).adjusted(0, 0, 0, -nodeRowGap);
        NodeRow& row = layout.rows.emplace_back(layOutNodeRow(table, node, panel, columns, isTall));
        if (table.attempt) {
            layOutStack(row, table, *table.attempt);
        }
    }
}

} // namespace

SchedulerLayout layOutScheduler(const Scene& scene, const NodeTable& table, std::size_t listed,
                                const QRectF& area, SchedulerScroll& scroll)
{
    SchedulerLayout layout;
    QRectF rest = area;
    layout.podCard = cutLeft(rest, scene.nearestDisplay() || area.width() < 1200 ? 200 : 280);
    cutLeft(rest, cardGap);
    layout.nodesCard = rest;
    layOutPodCard(layout, table, listed, scroll.attempts);
    layOutNodesCard(layout, scene, table, scroll.nodes);
    return layout;
}

std::vector<ShownLabel> schedulerLabels(const Scene& scene, bool areOnNodes)
{
    std::vector<ShownLabel> labels = labelsOfTrack(scene, scene.track);
    std::erase_if(labels, [areOnNodes](const ShownLabel& shown) {
        return std::holds_alternative<NodeId>(shown.label->objects.front().object) != areOnNodes;
    });
    return labels;
}

QString groupLabel(const VerdictGroup& group)
{
    return QString::number(group.nodes) + ' ' + group.title;
}

QFont noFitFont()
{
    return textFont(16, QFont::Medium);
}

} // namespace rollscope::views
