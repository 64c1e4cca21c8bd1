#include "views/scheduler/scheduler_layout.h"

#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {

namespace {

constexpr double nodeRowGap = 10;
constexpr double nodeRowPadding = 18;
constexpr double tallGaugeHeight = 34; ///< at least
constexpr double lowGaugeHeight = 18;
constexpr double tallNameHeight = 28;
constexpr double scoreTotalWidth = 62;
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
    std::size_t mostPods = 0; ///< on the fullest node
};

NodeColumns nodeColumnsFor(const NodeTable& table, std::span<const NodeId> shown, double width,
                           bool isTall)
{
    NodeColumns columns;
    columns.bind = std::min(podCardSize.width(), width * 0.1);
    columns.room = width * (isTall ? 0.33 : 0.44);
    columns.filter = width * (isTall ? 0.17 : 0.11);
    columns.score = width - columns.bind - columns.room - columns.filter;
    for (const NodeId node : shown) {
        const double name =
            textWidth(qt(table.frame.nodes[node].name()), textFont(16, QFont::Bold));
        columns.name = std::clamp(name + 1, columns.name, columns.room * 0.3);
        columns.mostPods = std::max(columns.mostPods, table.frame.nodes[node].pods.size());
        for (std::size_t gauge = 0; gauge < table.resources.size(); ++gauge) {
            columns.sum =
                std::max(columns.sum, textWidth(table.usageText(node, gauge), monoFont(13)) + 6);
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
        layout.podGlyph = inset(cutTop(rest, 76), 4, 0);
        layout.podGlyph.setWidth(std::min(layout.podGlyph.width(), 130.0));
        cutTop(rest, 12);
    }
    // Reserve the same number of lines for every attempt, so that the list does not jump.
    const double lines = std::max(3.0, 1.0 + static_cast<double>(table.resources.size()));
    layout.podFacts = inset(cutTop(rest, lines * podFactHeight + (table.attempt ? 0 : 96)), 4, 0);
    cutTop(rest, 10);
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
        QRectF words(bar.left(), strip.top() + 2, bar.width(), strip.height() - 2);
        const QRectF label = cutLeft(words, words.width() * 0.28);
        row.gauges.push_back(
            {resource, table.usageText(row.node, row.gauges.size()), label, words, bar, reach});
    }
}

/// The name at the left, and each gauge on one line.
void layOutLowGauges(NodeRow& row, const NodeTable& table, QRectF box, const NodeColumns& columns)
{
    cutRight(box, 24);
    row.name = cutLeft(box, columns.name);
    cutLeft(box, 12);
    QRectF rest =
        centred(box, box.width(), lowGaugeHeight * static_cast<double>(table.resources.size()));
    for (const std::string& resource : table.resources) {
        QRectF strip = cutTop(rest, lowGaugeHeight);
        const QRectF label = cutLeft(strip, std::min(56.0, strip.width() * 0.4));
        const QRectF sum = cutRight(strip, strip.width() > columns.sum + 50 ? columns.sum : 0);
        const QRectF reach = inset(strip, 2, 3);
        const QRectF bar = reach.adjusted(0, 0, -reach.width() * overflowShare, 0);
        row.gauges.push_back(
            {resource, table.usageText(row.node, row.gauges.size()), label, sum, bar, reach});
    }
}

/// Score parts that are equal on all nodes are drawn short, to leave the width to those that
/// differ.
struct StackScale {
    double equalPart = 0;
    double perPoint = 0;
};

StackScale stackScaleFor(const NodeTable& table, const Attempt& attempt, double width)
{
    const auto isEqual = [&](std::size_t column) {
        return attempt.columns[column].isEqualEverywhere;
    };
    const auto equalParts = static_cast<double>(std::ranges::count_if(table.stack, isEqual));
    int mostPoints = 0;
    for (const NodeVerdict& verdict : attempt.verdicts) {
        int points = 0;
        for (const std::size_t column : table.stack) {
            points += verdict.parts.empty() || isEqual(column) ? 0 : verdict.parts[column].points;
        }
        mostPoints = std::max(mostPoints, points);
    }
    if (mostPoints == 0) {
        return {width / std::max(equalParts, 1.0), 0};
    }
    const double equalPart = std::min(52.0, width * 0.6 / std::max(equalParts, 1.0));
    return {equalPart, (width - equalPart * equalParts) / mostPoints};
}

void layOutStack(NodeRow& row, const NodeTable& table, const Attempt& attempt, StackScale scale)
{
    const NodeVerdict& verdict = attempt.verdicts[row.node];
    if (verdict.parts.empty()) {
        return;
    }
    const bool hasCaptions = row.score.height() >= 84;
    QRectF rest = centred(row.score, row.score.width(), hasCaptions ? 40 : 30);
    for (const std::size_t column : table.stack) {
        const int points = verdict.parts[column].points;
        if (points == 0) {
            continue;
        }
        QRectF rect =
            cutLeft(rest, attempt.columns[column].isEqualEverywhere ? scale.equalPart
                                                                    : points * scale.perPoint);
        cutRight(rect, std::min(2.0, rect.width() / 2));
        row.segments.push_back(
            {column, rect, QRectF(rect.bottomLeft(), QSizeF(rect.width(), hasCaptions ? 22 : 0))});
    }
    cutLeft(rest, 8);
    row.total = cutLeft(rest, scoreTotalWidth - 8);
}

/// Pods have one size on every node, so that a fuller node looks fuller.
void layOutNodePods(NodeRow& row, const NodeState& node, std::size_t most, QRectF rest)
{
    const auto count = static_cast<double>(node.pods.size());
    const double width =
        std::min(podCardSize.width(),
                 std::floor(rest.width() / std::max(static_cast<double>(most), 1.0)) - 8);
    const double height = std::min({podCardSize.height(), rest.height() - 10, width / 1.55});
    const bool areCards = width >= 44;
    const QSizeF size = areCards ? QSizeF(width, height) : QSizeF(18, 18);
    const double pitch = size.width() + (areCards ? 8 : 4);
    if (count * pitch > rest.width()) {
        row.morePods = cutRight(rest, 84);
    }
    rest = centred(rest, rest.width(), size.height());
    for (const PodId pod : node.pods) {
        if (rest.width() < pitch - 0.01) {
            break;
        }
        row.pods.push_back({pod, QRectF(cutLeft(rest, pitch).topLeft(), size)});
    }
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
        layOutNodePods(row, table.frame.nodes[node], columns.mostPods, rest);
        return row;
    }
    // A node that fails a filter has no score, so its reason can use the rest of the row.
    row.verdict = inset(cutLeft(rest, verdict->passed() ? columns.filter : rest.width()), 0, 2);
    row.score = cutLeft(rest, columns.score);
    if (table.winner() == node) {
        row.slot = centred(rest, rest.width(), std::min(podCardSize.height(), rest.height() - 12));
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
    const QString message = table.attempt && !table.winner()
                                ? qt(table.attempt->decision.failure.message())
                                : QString();
    return 22 + std::clamp(wrappedHeight(message, noFitFont(), width - 60), line, 4 * line);
}

void layOutNodesCard(SchedulerLayout& layout, const Scene& scene, const NodeTable& table,
                     ScrollRegion& scroll)
{
    QRectF rest = inset(layout.nodesCard, 16, 12);
    if (scene.story->trackCount() > 1) {
        layout.trackSwitch = TrackSwitch(scene, cutTop(rest, 38));
    }
    QRectF header = inset(cutTop(rest, 34), nodeRowPadding, 0);
    cutTop(rest, 8);
    layout.footer = cutBottom(rest, footerHeightFor(table, rest.width()));

    const auto gauges = static_cast<double>(table.resources.size());
    const double lowPitch = std::max(46.0, gauges * lowGaugeHeight + 10) + nodeRowGap;
    const double tallPitch = tallNameHeight + gauges * tallGaugeHeight + 10 + nodeRowGap;
    const int count = static_cast<int>(table.byVerdict.size());
    const bool isGrouped = count * lowPitch > rest.height();
    if (isGrouped) {
        layout.groupChips = layOutGroupChips(table, rest);
    }
    const double rows = isGrouped ? std::floor(rest.height() / lowPitch) : count;
    const double pitch = std::clamp(rest.height() / std::max(rows, 1.0), lowPitch, tallPitch + 90);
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
    layout.headings = {cutLeft(header, columns.filter), cutLeft(header, columns.score), header};

    const StackScale scale = table.attempt
                                 ? stackScaleFor(table, *table.attempt,
                                                 std::max(columns.score - scoreTotalWidth - 8, 0.0))
                                 : StackScale();
    for (int index = scroll.first(); const NodeId node : shown) {
        const QRectF panel = scroll.itemRect(index++).adjusted(0, 0, 0, -nodeRowGap);
        NodeRow& row = layout.rows.emplace_back(layOutNodeRow(table, node, panel, columns, isTall));
        if (table.attempt) {
            layOutStack(row, table, *table.attempt, scale);
        }
    }
}

} // namespace

SchedulerLayout layOutScheduler(const Scene& scene, const NodeTable& table, std::size_t listed,
                                const QRectF& area, SchedulerScroll& scroll)
{
    SchedulerLayout layout;
    QRectF rest = area;
    layout.podCard = cutLeft(rest, std::min(250.0, area.width() * 0.24));
    cutLeft(rest, cardGap);
    layout.nodesCard = rest;
    layOutPodCard(layout, table, listed, scroll.attempts);
    layOutNodesCard(layout, scene, table, scroll.nodes);
    return layout;
}

QString groupLabel(const VerdictGroup& group)
{
    return QString::number(group.nodes) + ' ' + group.title;
}

QFont noFitFont()
{
    return monoFont(15, QFont::Medium);
}

} // namespace rollscope::views
