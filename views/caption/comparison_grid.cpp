#include "views/caption/comparison_grid.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rollscope::views {

namespace {

constexpr double smallestTableType = 16;
constexpr double tableColumnGap = 22;
constexpr double widestTrackName = 14; ///< in multiples of the type size

double sumOfWidths(const std::vector<double>& widths)
{
    return std::accumulate(widths.begin(), widths.end(), 0.0);
}

} // namespace

ComparisonGrid::ComparisonGrid(const ComparisonTable& table, const QRectF& area)
    : m_table(table), m_area(area), m_inside(inset(area, 22, 6))
{
    m_fontSize = std::clamp(std::floor(rowHeight() * 0.56), smallestTableType, 36.0);
    while (m_fontSize > smallestTableType && sumOfWidths(neededWidths()) > m_inside.width()) {
        --m_fontSize;
    }
    const std::vector<double> widths = neededWidths();
    const double stretch = m_inside.width() / std::max(sumOfWidths(widths), 1.0);
    m_edges.push_back(m_inside.left());
    for (const double width : widths) {
        m_edges.push_back(m_edges.back() + width * stretch);
    }
}

double ComparisonGrid::rowHeight() const
{
    return m_inside.height() / static_cast<double>(m_table.tracks.size() + 1);
}

QFont ComparisonGrid::titleFont() const
{
    return textFont(std::max(smallestTableType, m_fontSize * 0.66), QFont::DemiBold);
}

/// The name of an only track says nothing, so it has no column.
std::vector<double> ComparisonGrid::neededWidths() const
{
    const QFont bold = textFont(m_fontSize, QFont::Bold);
    double names = 0;
    for (const std::string& name : m_table.tracks) {
        names = std::max(names, textWidth(qt(name), bold));
    }
    std::vector<double> widths{m_table.tracks.size() > 1
                                   ? std::min(names, widestTrackName * m_fontSize) + tableColumnGap
                                   : 0};
    for (const ComparisonTable::Column& column : m_table.columns) {
        double width = textWidth(qt(column.title), titleFont());
        for (const ComparisonTable::Cell& cell : column.cells) {
            const double icon = cell.isBest || cell.isHarm ? m_fontSize * 1.1 : 0;
            width = std::max(width, textWidth(qt(cell.text), bold) + icon);
        }
        widths.push_back(width + tableColumnGap);
    }
    return widths;
}

QRectF ComparisonGrid::cellRect(std::size_t row, std::size_t column) const
{
    const double height = rowHeight();
    return {m_edges[column], m_inside.top() + height * static_cast<double>(row),
            m_edges[column + 1] - m_edges[column], height};
}

QString ComparisonGrid::tipAt(const QPointF& point) const
{
    for (std::size_t index = 0; index < m_table.columns.size(); ++index) {
        if (m_area.contains(point) && point.x() >= m_edges[index + 1] &&
            point.x() < m_edges[index + 2]) {
            return qt(m_table.columns[index].meaning);
        }
    }
    return {};
}

void ComparisonGrid::drawCell(const Canvas& canvas, QRectF box,
                              const ComparisonTable::Cell& cell) const
{
    const Theme& theme = canvas.theme;
    const QColor colour = cell.isHarm ? theme.harm : theme.ink;
    const bool isGood = cell.isBest && !cell.isHarm;
    const QFont font = textFont(m_fontSize, isGood || cell.isHarm ? QFont::Bold : QFont::Medium);
    const double iconRoom = isGood || cell.isHarm ? m_fontSize * 1.1 : 0;
    const double width = std::min(textWidth(qt(cell.text), font) + iconRoom, box.width());
    box = centred(box, width, box.height());
    if (iconRoom > 0) {
        const double size = m_fontSize * 0.72;
        drawIcon(canvas, centred(cutLeft(box, iconRoom), size, size).translated(-size / 5, 0),
                 isGood ? Icon::Tick : Icon::Warning, isGood ? theme.good : theme.harm);
    }
    drawText(canvas, box, qt(cell.text), {font, colour});
}

void ComparisonGrid::draw(const Canvas& canvas) const
{
    drawPanel(canvas, m_area);
    const double rule = cellRect(0, 0).bottom();
    drawLine(canvas, {m_inside.left(), rule, m_inside.right(), rule}, canvas.theme.line);
    for (std::size_t row = 0; row < m_table.tracks.size(); ++row) {
        drawText(canvas, cellRect(row + 1, 0), qt(m_table.tracks[row]),
                 {textFont(m_fontSize, QFont::Bold), canvas.theme.ink});
    }
    for (std::size_t index = 0; index < m_table.columns.size(); ++index) {
        const ComparisonTable::Column& column = m_table.columns[index];
        drawText(canvas, cellRect(0, index + 1), qt(column.title),
                 {titleFont(), canvas.theme.dim, Qt::AlignHCenter});
        for (std::size_t row = 0; row < column.cells.size(); ++row) {
            drawCell(canvas, cellRect(row + 1, index + 1), column.cells[row]);
        }
    }
}

QString describeComparison(const ComparisonTable& table)
{
    QStringList lines;
    for (std::size_t row = 0; row < table.tracks.size(); ++row) {
        QStringList cells;
        for (const ComparisonTable::Column& column : table.columns) {
            cells << qt(column.title).toLower() + ' ' + qt(column.cells[row].text);
        }
        lines << qt(table.tracks[row]) + ": " + cells.join(", ");
    }
    return lines.join('\n');
}

} // namespace rollscope::views
